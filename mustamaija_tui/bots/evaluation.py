"""Rating a player's best moves by the chance of not being left with Maija.

The opponents are assumed to be as good as the player. "The network" is the neural network that
judges positions, and a "playout" plays the game on from a guess at the hidden cards.
"""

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
    # Whether the solver has proved the chance to be 1 or 0. A win that holds only if the opponent
    # never passes has a chance of 1, but is not proved.
    proved: bool = False


def options(
    view: View,
    rng: Random,
    extra: Sequence[Move] = (),
    *,
    collector: bool = False,
    effort: float = 1.0,
) -> list[Option]:
    """Rate the network's favourite moves, and return them best first.

    The `extra` moves are rated too. Those that are not favourites come last in the list. With
    `collector`, all players may hoard cards, which ordinary players do not. `effort` scales the
    search, and 0 means that only the network is asked.
    """
    core = Core(view, ordinary=not collector, rivals=EQUALS)
    candidates = list(favourites(core, view))[:CANDIDATES]
    # Only an open ending can be solved exactly. Elsewhere the solver gets no work.
    work = round(SOLVER_WORK * effort) if is_open_ending(view) else 0
    # The second solver finds the wins that hold as long as the opponent never passes.
    solvers = [core]
    if view.rules.passing:
        solvers.append(Core(without_passing(view)))
    win = _winning_play(solvers, work) if work else None
    if win is not None and win not in candidates:
        candidates.append(win)

    # The candidates come first in `moves`, and so in `rated`, followed by the other extra moves.
    moves = {play: move_of(play, view) for play in candidates}
    moves |= {play_of(move): move for move in extra}
    if work:
        by_network = _estimated(core, view, moves, effort=0, rng=rng)
        rated = [_solved(solvers, option, work) for option in by_network]
    else:
        rated = _estimated(core, view, moves, effort, rng)
    rated_candidates = rated[: len(candidates)]
    rated_extra = rated[len(candidates) :]
    rated_candidates.sort(key=lambda option: (option.chance, option.proved), reverse=True)
    return rated_candidates + rated_extra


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
    """Estimate each move's chance with playouts. If `effort` is 0, only ask the network."""
    if not effort:
        chances = core.judge(list(moves))
        return [Option(move, chance) for move, chance in zip(moves.values(), chances, strict=True)]
    is_late_in_duel = len(view.hand_sizes) == 2 and view.left_to_draw <= LAST_DRAWS
    worlds = LATE_WORLDS if is_late_in_duel else WORLDS
    turns = LATE_TURNS if is_late_in_duel else TURNS
    worlds = max(2, round(worlds * effort))  # A standard error needs at least two samples.
    estimates = core.play_out(list(moves), worlds, turns, rng)
    return [
        Option(move, estimate.chance, estimate.error)
        for move, estimate in zip(moves.values(), estimates, strict=True)
    ]


def _solved(solvers: list[Core], option: Option, work: int) -> Option:
    """Solve the ending after the option's move, and return the option with a chance of 1 or 0.

    The option is returned unchanged if the solver runs out of work. `solvers[0]` plays by the real
    rules. If they allow passing, `solvers[1]` plays without passes. Only a result under the real
    rules is marked as proved.
    """
    is_proved_lost = False
    for solver in solvers:
        by_real_rules = solver is solvers[0]
        won = solver.solve(work, play_of(option.move)).won
        if won:
            return replace(option, chance=1.0, proved=by_real_rules)
        if by_real_rules and won is False:
            is_proved_lost = True
    if won is None:  # The last solver ran out of work.
        return option
    return replace(option, chance=0.0, proved=is_proved_lost)
