"""Rate the levels: `python -m mustamaija_tui.training.ratings`.

Each meets the two below it, and the ratings are those under which the results are likeliest.
"""

import json

import numpy as np
from scipy.optimize import minimize

from mustamaija_tui.bots.levels import LEVELS, RATINGS_FILE, level
from mustamaija_tui.training.duels import win_rate
from mustamaija_tui.training.networks import Array

GAMES = 400
FEWER_GAMES = {"master": 160, "collector": 120}  # These think far longer.
SEED = 2
ANCHOR, ANCHORS_RATING = "casual", 1000
POINTS_PER_LOG_ODDS = 400 / np.log(10)


def fit(win_rates: dict[tuple[str, str], float]) -> dict[str, int]:
    """From the first player's share of wins in each pair, to the nearest ten points."""
    firsts, seconds = np.array([list(map(LEVELS.index, pair)) for pair in win_rates]).T
    rates = np.array(list(win_rates.values()))

    def surprise(strengths: Array) -> float:
        gaps = strengths[firsts] - strengths[seconds]
        return float(np.sum(np.logaddexp(0, gaps) - rates * gaps))

    points = minimize(surprise, np.zeros(len(LEVELS))).x * POINTS_PER_LOG_ODDS
    points += ANCHORS_RATING - points[LEVELS.index(ANCHOR)]
    return {name: round(each / 10) * 10 for name, each in zip(LEVELS, points, strict=True)}


if __name__ == "__main__":
    results = {}
    for place, name in enumerate(LEVELS):
        for rival in LEVELS[max(0, place - 2) : place]:
            games = FEWER_GAMES.get(name, GAMES)
            results[name, rival] = win_rate(level(name), level(rival), games, SEED)
            print(f"{name} wins {results[name, rival]:.1%} against {rival}", flush=True)
    RATINGS_FILE.write_text(json.dumps(fit(results), indent=2) + "\n", encoding="utf-8")
