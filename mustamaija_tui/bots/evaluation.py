"""The moves worth considering, each with its chance of escaping Maija among equals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.library import EQUALS
from mustamaija_tui.bots.masks import Play, move_of, play_of
from mustamaija_tui.bots.search import LAST_DRAWS, Core, favourites, without_passing
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

CANDIDATES = 4  # How many of the network's favourites are weighed.
# A move is played out in so many guesses at the hidden cards, for so many of the player's turns.
WORLDS = 200
TURNS = 3
# Late in a game for two, a playout goes on to a solved ending.
LATE_WORLDS = 100
LATE_TURNS = 40
SOLVER_WORK = 200_000


@dataclass(frozen=True, slots=True)
class Option:
    """A move, and its player's chance of escaping Maija after it."""

    move: Move
    chance: float
    error: float = 0  # The standard error of the gap to the network's favourite.
    # Whether the chance is 1 or 0 by force. A win that only a pass would spoil is 1, but unproved.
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
    core = Core(view, ordinary=not collector, rivals=EQUALS)
    likeliest = list(favourites(core, view))[:CANDIDATES]
    work = round(SOLVER_WORK * effort) if is_open_ending(view) else 0
    solvers = [core]
    if view.rules.passing:
        solvers.append(Core(without_passing(view)))
    win = _winning_play(solvers, work) if work else None
    if win is not None and win not in likeliest:
        likeliest.append(win)

    moves = {play: move_of(play, view) for play in likeliest}
    moves |= {play_of(move): move for move in extra}
    if work:
        at_a_glance = _estimated(core, view, moves, 0, rng)
        rated = [_solved(solvers, option, work) for option in at_a_glance]
    else:
        rated = _estimated(core, view, moves, effort, rng)
    own = rated[: len(likeliest)]
    own.sort(key=lambda option: (-option.chance, not option.proved))
    return own + rated[len(likeliest) :]


def _winning_play(solvers: list[Core], work: int) -> Play | None:
    """A winning move from the first of the solvers that finds one."""
    for solver in solvers:
        solution = solver.solve(work)
        if solution.won:
            return solution.play
    return None


def _estimated(
    core: Core, view: View, moves: dict[Play, Move], effort: float, rng: Random
) -> list[Option]:
    """Each move's chance by playing it out or, with no effort, by the network alone."""
    if not effort:
        return list(map(Option, moves.values(), core.judge(list(moves))))
    late = len(view.hand_sizes) == 2 and view.left_to_draw <= LAST_DRAWS
    worlds = LATE_WORLDS if late else WORLDS
    turns = LATE_TURNS if late else TURNS
    estimates = core.play_out(list(moves), max(2, round(worlds * effort)), turns, rng)
    return [
        Option(move, estimate.chance, estimate.error)
        for move, estimate in zip(moves.values(), estimates, strict=True)
    ]


def _solved(solvers: list[Core], option: Option, work: int) -> Option:
    """The option as a win or a loss, or unchanged if the work runs out.

    The first of the solvers goes by the rules, and the last lets nobody pass.
    """
    for solver in solvers:
        won = solver.solve(work, play_of(option.move)).won
        if won:
            return replace(option, chance=1.0, proved=solver is solvers[0])
    return option if won is None else replace(option, chance=0.0, proved=True)
