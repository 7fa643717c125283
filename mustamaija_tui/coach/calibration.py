"""Correcting the chances that the search estimates, so that they match real results.

The search takes everyone to play equally well, and is overconfident. So its chances are fitted to
real games by the players' ratings. training/calibration.py makes the fit.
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
    """The key in calibration.json for this stage of the game, such as "two, early".

    Its first word says whether two players are left, or more. Each stage is calibrated separately.
    """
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
    # Ratings are capped at that of the strongest computer level. In a duel that is "collector".
    # At a larger table it plays no better than "master", so the cap is lower there.
    highest = rating("collector" if len(view.hand_sizes) == 2 else "master")
    skills = [(min(points, highest) - rating("skilled")) / 400 for points in ratings]
    own_skill = skills[view.seat or 0]
    others_skill = fmean(skills[seat] for seat in rivals(view))
    cards_in_play = sum(view.hand_sizes) + len(view.table)
    lateness = 4 / cards_in_play
    return [1, own_skill, others_skill, lateness]


def slope_and_offset(view: View, ratings: Sequence[int]) -> tuple[float, float]:
    """The slope and offset to pass to `fair`, for this position and these ratings."""
    given = circumstances(view, ratings)
    slope_weights, offset_weights = _WEIGHTS[stage_of(view)]
    slope = _weighted_sum(slope_weights, given)
    return max(slope, LEAST_SLOPE), _weighted_sum(offset_weights, given)


def fair(chance: float, slope: float, offset: float) -> float:
    """The calibrated chance: its log-odds are multiplied by `slope`, and `offset` is added."""
    calibrated_log_odds = slope * log_odds(chance) + offset
    return _clamped(1 / (1 + exp(-calibrated_log_odds)))


def log_odds(chance: float) -> float:
    chance = _clamped(chance)
    return log(chance / (1 - chance))


def _weighted_sum(weights: Sequence[float], values: Sequence[float]) -> float:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


def _clamped(chance: float) -> float:
    """The chance, kept at least `LEAST_DOUBT` away from 0 and from 1."""
    return min(max(chance, LEAST_DOUBT), 1 - LEAST_DOUBT)
