"""Turning the search's chances into chances that come true.

The search takes everyone to play equally well, and is surer than games turn out. So its chances
are fitted to real games by the players' ratings. training/calibration.py makes the fit.
"""

import json
from collections.abc import Sequence
from math import exp, log
from pathlib import Path
from statistics import fmean

from mustamaija_tui.bots.levels import rating
from mustamaija_tui.coach.counting import LATE, rivals
from mustamaija_tui.engine.view import View

CALIBRATION = Path(__file__).with_name("calibration.json")
# For each stage of a game, what each circumstance adds to the slope and to the offset.
_WEIGHTS: dict[str, list[list[float]]] = json.loads(CALIBRATION.read_text(encoding="utf-8"))
LEAST_DOUBT = 0.006  # A chance that is not proved stays this far from 0 and from 1.
LEAST_SLOPE = 0.1  # A better move must have the better chance, however weak the players are.


def stage_of(view: View) -> str:
    """The name of the game's stage, such as "two, early". Each stage has a fit of its own."""
    table = "two" if len(rivals(view)) == 1 else "more"
    if view.left_to_draw > LATE:
        return f"{table}, early"
    # An ending for two is nearly always solved, so it needs no fit of its own.
    if view.left_to_draw or table == "two":
        return f"{table}, late"
    return f"{table}, ending"


def circumstances(view: View, ratings: Sequence[int]) -> list[float]:
    """The inputs of the fit, in the order of its weights.

    They are a constant, the player's skill, the rivals' mean skill, and a number that grows as the
    cards run out. A skill is a rating's distance from the level "skilled", in units of 400 points.
    """
    # The collector's rating was measured in games for two. At a larger table it plays no better
    # than the master, so there the ratings are capped at the master's.
    highest = rating("collector" if len(view.hand_sizes) == 2 else "master")
    skills = [(min(points, highest) - rating("skilled")) / 400 for points in ratings]
    own_skill = skills[view.seat or 0]
    others_skill = fmean(skills[seat] for seat in rivals(view))
    cards_in_play = sum(view.hand_sizes) + len(view.table)
    return [1, own_skill, others_skill, 4 / cards_in_play]


def slope_and_offset(view: View, ratings: Sequence[int]) -> tuple[float, float]:
    """The slope and offset to pass to `fair`, for this position and these ratings."""
    given = circumstances(view, ratings)
    slope_weights, offset_weights = _WEIGHTS[stage_of(view)]
    slope = _weighted_sum(slope_weights, given)
    return max(slope, LEAST_SLOPE), _weighted_sum(offset_weights, given)


def fair(chance: float, slope: float, offset: float) -> float:
    """The calibrated chance: its log-odds are multiplied by `slope`, and `offset` is added."""
    return _clamped(1 / (1 + exp(-slope * log_odds(chance) - offset)))


def log_odds(chance: float) -> float:
    chance = _clamped(chance)
    return log(chance / (1 - chance))


def _weighted_sum(weights: Sequence[float], values: Sequence[float]) -> float:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


def _clamped(chance: float) -> float:
    """The chance, kept at least `LEAST_DOUBT` away from 0 and from 1."""
    return min(max(chance, LEAST_DOUBT), 1 - LEAST_DOUBT)
