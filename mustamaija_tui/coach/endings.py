"""Perfect play when two players are left with nothing to draw, and so know every card."""

from itertools import count
from math import inf
from random import Random

from mustamaija_tui.bots.endings import Ending, Solver
from mustamaija_tui.bots.masks import Play, mask_of, move_of
from mustamaija_tui.coach.effects import known_hand
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View


def ending_of(view: View) -> Ending:
    """With the viewer as its hero."""
    hands = mask_of(view.hand), mask_of(known_hand(view, 1 - (view.seat or 0)))
    return Ending(*hands, mask_of(view.table), heros_turn=view.to_move == view.seat)


def solver_for(view: View, work: float = inf) -> Solver:
    assert view.trump
    return Solver(view.rules, view.trump, work)


def wins_by_force(view: View) -> bool:
    """Whether the viewer wins by force, or has won."""
    return solver_for(view).wins(ending_of(view))


def quickest_win(view: View) -> Move | None:
    """For the player to move, if they can force a win."""
    solver, ending = solver_for(view), ending_of(view)
    moves = solver.moves_to_win(ending)
    if moves is None:
        return None
    quickest = (play for play in solver.plays(ending) if solver.wins(ending.after(play), moves - 1))
    return move_of(max(quickest, key=lambda play: play[0].bit_count()), view)


def perfect_defence(view: View, rng: Random) -> Move:
    """A `Bot` that wins if it can, and otherwise holds out the longest."""
    solver, (own, other, table, _turn) = solver_for(view), ending_of(view)
    ending = Ending(other, own, table, heros_turn=False)
    plays: list[Play] = list(solver.plays(ending))
    if escape := next((play for play in plays if not solver.wins(ending.after(play))), None):
        return move_of(escape, view)
    for moves in count():
        lasting = [play for play in plays if not solver.wins(ending.after(play), moves)]
        if not lasting:
            break
        plays = lasting
    return move_of(plays[0], view)
