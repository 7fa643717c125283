"""The moves worth a thought, each with a fair chance of escaping Maija."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import exp
from pathlib import Path

from mustamaija_tui.bots.evaluation import Option as Option
from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.levels import move_rng
from mustamaija_tui.bots.masks import play_of
from mustamaija_tui.coach.comparison import LATE, Effect
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View

CALIBRATION = Path(__file__).with_name("calibration.json")
ORDINARY = "ordinary"
EFFORT = 2
LEAST_DOUBT = 0.006


def weigh(
    view: View, extra: Sequence[Move] = (), advice: str = ORDINARY, seed: int = 0
) -> list[Option]:
    """The coach's choice first. The `extra` moves are weighed too, and do not change it."""
    obvious = obvious_move(view)
    found = search(view, [obvious, _foil(view, obvious), *extra], advice, seed)
    weighed = [_calibrated(view, each) for each in found]
    first, natural = weighed[0], option_of(obvious, weighed)
    best = natural if natural.chance > first.chance else first
    return [best, *(option for option in weighed if option is not best)]


def search(
    view: View, extra: Sequence[Move], advice: str = ORDINARY, seed: int = 0
) -> list[Option]:
    """The chances as the search gives them, before calibration."""
    rng = move_rng(seed, view)
    return options(view, rng, extra, collector=advice == "collector", effort=EFFORT)


def obvious_move(view: View) -> Move:
    """What most people would think of first: beat all that can be, or lead the poorest suit."""
    if view.phase == "answer":
        return cheapest_defence(view.table, view.hand, view.trump)
    lowest = min(view.hand, key=lambda card: (card.suit == view.trump, card.rank))
    return Lead(tuple(card for card in view.hand if card.suit == lowest.suit)[: view.largest_lead])


def option_of(move: Move, weighed: Sequence[Option]) -> Option:
    return next(option for option in weighed if same_move(option.move, move))


def wins(option: Option) -> bool:
    return option.proved and option.chance == 1


def loses(option: Option) -> bool:
    """Against the best play."""
    return option.proved and option.chance == 0


def same_move(move: Move, other: Move) -> bool:
    """Neither the order of the cards nor which beats which makes any difference."""
    return play_of(move) == play_of(other)


def stage_of(view: View) -> str:
    """Positions of one stage share a calibration."""
    table = "two" if len(view.hand_sizes) - len(view.out) == 2 else "more"
    time = "early" if view.left_to_draw > LATE else "late" if view.left_to_draw else "ending"
    return f"{table}, {time}"


def fair(chance: float, slope: float, offset: float) -> float:
    """The search is surer than games turn out, so its odds are scaled. Only proof is certain."""
    odds = exp(offset) * (_doubted(chance) / (1 - _doubted(chance))) ** slope
    return _doubted(odds / (1 + odds))


def _foil(view: View, obvious: Move) -> Move:
    """Another legal move if there is one, so that a reason always has something to compare with."""
    if view.phase == "answer":
        return Answer()
    others = [Lead((card,)) for card in view.hand] + [Lead()] * view.rules.passing
    return next((lead for lead in others if lead != obvious), obvious)


def _calibrated(view: View, option: Option) -> Option:
    if option.proved or Effect.of(view, option.move).goes_out:
        return replace(option, chance=float(round(option.chance)), proved=True)
    slope, offset = _calibration()[stage_of(view)]
    return replace(option, chance=fair(option.chance, slope, offset), error=option.error * slope)


def _doubted(chance: float) -> float:
    return min(max(chance, LEAST_DOUBT), 1 - LEAST_DOUBT)


@cache
def _calibration() -> dict[str, list[float]]:
    stages: dict[str, list[float]] = json.loads(CALIBRATION.read_text(encoding="utf-8"))
    return stages
