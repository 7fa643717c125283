"""Tune `casual` one constant at a time: `python -m tests.benchmarks.tune_casual`."""

import runpy
from statistics import fmean

from mustamaija_tui.bots import casual
from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.beginner import beginner
from mustamaija_tui.engine.rules import PRESETS

GAMES = 600
TUNING_SEED = 1
TRIALS = {
    "WORTH_OF_A_DRAW": (6, 8, 10),
    "WORTH_KEEPING": (11, 13, 15),
    "WORTH_OF_THE_LEAD": (3, 6, 12),
    "TRUMP_BONUS": (8, 13),
}


def loss_rate(constants):
    """Against `beginner` and against `casual` as it stands."""
    variant = runpy.run_path(casual.__file__)["casual"]
    variant.__globals__.update(constants)
    arena = Arena(("variant", "rival"), PRESETS["duel"], TUNING_SEED)
    return fmean(
        arena.play(number, [variant, rival]).loser == 0
        for rival in (beginner, casual.casual)
        for number in range(GAMES)
    )


if __name__ == "__main__":
    best = {}
    for name, values in TRIALS.items():
        rates = {value: loss_rate(best | {name: value}) for value in values}
        best[name] = min(rates, key=rates.get)
        print(name, *(f"{value}: {rate:.1%}" for value, rate in rates.items()), flush=True)
