"""Rate the levels: `python -m mustamaija_tui.training.ratings`.

Each level plays duels against the two levels below it, and Elo ratings are fitted to the results. A
level should win about two games in three against the one below. Tune its `lapses` to get that.
"""

from statistics import fmean

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import PRESETS

GAMES = 600
MASTERS_GAMES = 300  # It is slow, so it plays fewer games, and meets only its two neighbours.
SEED = 2
ANCHOR = "casual"  # The level whose rating fixes the scale.
ANCHORS_RATING = 1000
FITTING_STEPS = 5000
POINTS_PER_STEP = 100


def win_rate(name: str, rival: str, games: int) -> float:
    """The share of duels that level `name` wins against `rival`.

    The games are split evenly between the presets of the rules.
    """
    arenas = [Arena((name, rival), rules, SEED) for rules in PRESETS.values()]
    numbers = range(games // len(arenas))
    outcomes = (outcome for arena in arenas for outcome in arena.outcomes(numbers))
    rival_index = 1
    return fmean(outcome.loser == rival_index for outcome in outcomes)


def fit(win_rates: dict[tuple[str, str], float]) -> dict[str, int]:
    """Each level's rating, to the nearest ten points.

    `win_rates` has the share of games that the first level of each pair won against the second.
    """
    points = dict.fromkeys(LEVELS, 0.0)
    for _ in range(FITTING_STEPS):
        previous = points.copy()
        for (name, rival), rate in win_rates.items():
            # Elo's formula gives the expected win rate. Both ratings move to close the gap to it.
            expected = 1 / (1 + 10 ** ((previous[rival] - previous[name]) / 400))
            surprise = rate - expected
            points[name] += POINTS_PER_STEP * surprise
            # The collector wins about as often against any good player, so a loss to it says
            # little about the loser.
            if name != "collector":
                points[rival] -= POINTS_PER_STEP * surprise
    above_anchor = {name: round(points[name] - points[ANCHOR]) for name in LEVELS}
    return {name: ANCHORS_RATING + round(above_anchor[name], -1) for name in LEVELS}


if __name__ == "__main__":
    results = {}
    for place, name in enumerate(LEVELS):
        rivals_met = 1 if name == "master" else 2
        for rival in LEVELS[:place][-rivals_met:]:
            games = MASTERS_GAMES if "master" in (name, rival) else GAMES
            results[name, rival] = win_rate(name, rival, games)
            print(f"{name} wins {results[name, rival]:.1%} against {rival}", flush=True)
    print("Ratings for bots/levels.py:", fit(results))
