"""The moves worth considering, each with its chance of escaping Maija among equals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.library import EQUALS
from mustamaija_tui.bots.masks import Play, move_of, play_of
from mustamaija_tui.bots.search import LAST_DRAWS, Core, favourites, without_passing
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

CANDIDATES = 4
WORLDS, TURNS = 200, 3
LATE_WORLDS, LATE_TURNS = 100, 40  # Late in a game for two, a playout goes on to a solved ending.
SOLVER_WORK = 200_000


@dataclass(frozen=True, slots=True)
class Option:
    """`error` is the standard error of the gap to the network's favourite.

    A `proved` chance is 1 or 0 by force. A win that only a pass would spoil is 1, but not proved.
    """

    move: Move
    chance: float
    error: float = 0
    proved: bool = False


def options(
    view: View,
    rng: Random,
    extra: Sequence[Move] = (),
    *,
    collector: bool = False,
    effort: float = 1.0,
) -> list[Option]:
    """The style's likeliest moves, best first, and then those of `extra` that are not among them.

    Everybody is taken to go on in that style. With no effort, the chances are the network's own.
    """
    core = Core(view, not collector, EQUALS)
    likeliest = list(favourites(core, view))[:CANDIDATES]
    work = round(SOLVER_WORK * effort) if is_open_ending(view) else 0
    solvers = [core, Core(without_passing(view))] if view.rules.passing else [core]
    wins = (found.play for each in solvers if work and (found := each.solve(work)).won)
    likeliest = list(dict.fromkeys([*likeliest, *islice(wins, 1)]))
    moves = {play: move_of(play, view) for play in likeliest} | {play_of(m): m for m in extra}
    rated = _estimated(core, view, moves, 0 if work else effort, rng)
    if work:
        rated = [_solved(solvers, option, work) for option in rated]
    own, others = rated[: len(likeliest)], rated[len(likeliest) :]
    return sorted(own, key=lambda option: (-option.chance, not option.proved)) + others


def _estimated(
    core: Core, view: View, moves: dict[Play, Move], effort: float, rng: Random
) -> list[Option]:
    if not effort:
        return list(map(Option, moves.values(), core.judge(list(moves))))
    late = len(view.hand_sizes) == 2 and view.left_to_draw <= LAST_DRAWS
    worlds, turns = (LATE_WORLDS, LATE_TURNS) if late else (WORLDS, TURNS)
    estimates = core.play_out(list(moves), max(2, round(worlds * effort)), turns, rng)
    return [Option(m, e.chance, e.error) for m, e in zip(moves.values(), estimates, strict=True)]


def _solved(solvers: list[Core], option: Option, work: int) -> Option:
    """The first of the solvers goes by the rules, and the last lets nobody pass."""
    for solver in solvers:
        if won := solver.solve(work, play_of(option.move)).won:
            return replace(option, chance=1.0, proved=solver is solvers[0])
    return option if won is None else replace(option, chance=0.0, proved=True)
