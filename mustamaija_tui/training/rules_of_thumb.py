"""Try other values for `casual`: `python -m mustamaija_tui.training.rules_of_thumb`."""

from dataclasses import replace
from statistics import fmean

from mustamaija_tui.bots.levels import Level, level
from mustamaija_tui.bots.rules_of_thumb import RulesOfThumb
from mustamaija_tui.training.duels import win_rate

GAMES = 600
TRIALS = {
    "worth_of_a_draw": (6, 8, 10),
    "worth_keeping": (11, 13, 15),
    "worth_of_the_lead": (3, 6, 12),
    "trump_bonus": (8, 13),
}


def strength(thumb: RulesOfThumb) -> float:
    return fmean(win_rate(Level(thumb), level(rival), GAMES) for rival in ("beginner", "casual"))


if __name__ == "__main__":
    for name, values in TRIALS.items():
        rates = (f"{v}: {strength(replace(RulesOfThumb(), **{name: v})):.1%}" for v in values)
        print(f"{name} wins with", *rates, flush=True)
