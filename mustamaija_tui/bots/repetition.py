"""The rules let cards go round for ever, so every level notices that and leaves it."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from mustamaija_tui.engine.deal import below
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move, Turn
from mustamaija_tui.engine.view import View

PATIENCE = 2


def is_looping(view: View, move: Move) -> bool:
    """Whether this lead, or the challenge being taken, keeps coming back with nothing beaten."""
    if isinstance(move, Lead):
        cards, own = set(move.cards), True
    elif not move.pairs:
        cards, own = set(view.table), False
    else:
        return False
    seen = sum(
        isinstance(turn.move, Lead) and (turn.seat == view.seat) == own
        for turn in _since_last_discard(view)
        if set(turn.move.cards) == cards
    )
    return seen >= PATIENCE + (not own)  # The challenge on the table is in the history already.


def unless_looping(view: View, move: Move, rng: Random) -> Move:
    """The move, or in a loop one that leaves it. A fixed way out could itself be part of a loop."""
    if not is_looping(view, move):
        return move
    if isinstance(move, Answer):
        return cheapest_defence(view.table, view.hand, view.trump)
    first = view.hand[below(len(view.hand), rng)]
    more = [c for c in view.hand if c.suit == first.suit and c != first and rng.random() < 0.5]
    return Lead(tuple(sorted([first, *more][: view.largest_lead])))


def _since_last_discard(view: View) -> Iterator[Turn]:
    return takewhile(
        lambda turn: isinstance(turn.move, Lead) or not turn.move.pairs, reversed(view.history)
    )
