"""Rate the levels: `python -m mustamaija_tui.training.ratings`.

Each meets the two below it, and the ratings are those under which the results are likeliest.
A level should win about two games in three against the one below; its lapses tune that.
"""

from statistics import fmean

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import PRESETS

GAMES = 600
FEWER_GAMES = {"master": 300, "collector": 300}  # Slow, so these meet only the level below.
SEED = 2
ANCHOR, ANCHORS_RATING = "casual", 1000
FITTING_STEPS, POINTS_PER_STEP = 5000, 100


def win_rate(name: str, rival: str, games: int) -> float:
    """In games for two, half under each preset."""
    arenas = [Arena((name, rival), rules, SEED) for rules in PRESETS.values()]
    numbers = range(games // len(arenas))
    return fmean(outcome.loser == 1 for arena in arenas for outcome in arena.outcomes(numbers))


def fit(win_rates: dict[tuple[str, str], float]) -> dict[str, int]:
    """From the first player's share of wins in each pair, to the nearest ten points."""
    points = dict.fromkeys(LEVELS, 0.0)
    for _ in range(FITTING_STEPS):
        last = points.copy()
        for (name, rival), rate in win_rates.items():
            surprise = rate - 1 / (1 + 10 ** ((last[rival] - last[name]) / 400))
            points[name] += POINTS_PER_STEP * surprise
            points[rival] -= POINTS_PER_STEP * surprise
    return {
        name: ANCHORS_RATING + round(round(points[name] - points[ANCHOR]), -1) for name in LEVELS
    }


if __name__ == "__main__":
    results = {}
    for place, name in enumerate(LEVELS):
        for rival in LEVELS[max(0, place - (1 if name in FEWER_GAMES else 2)) : place]:
            results[name, rival] = win_rate(name, rival, FEWER_GAMES.get(name, GAMES))
            print(f"{name} wins {results[name, rival]:.1%} against {rival}", flush=True)
    print("Ratings for bots/levels.py:", fit(results))
