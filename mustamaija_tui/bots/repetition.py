"""Getting a bot out of an endless loop, in which the same cards are led and taken for ever.

The rules allow such loops. This is the last resort, which makes every game end. Most bots break off
sooner: see impatience.py.
"""

from random import Random

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.deal import below
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move, Turn
from mustamaija_tui.engine.view import View

PATIENCE = 2  # How often the same cards may have been led before that counts as a loop.


def is_looping(view: View, move: Move) -> bool:
    """Whether the move would repeat a loop: the same cards led again, with nothing beaten since.

    The move may be the lead of those cards, or an answer that takes them all.
    """
    if isinstance(move, Lead):
        return _leaders_of(move.cards, view).count(view.seat) >= PATIENCE
    if move.pairs:
        return False
    times_led = sum(seat != view.seat for seat in _leaders_of(view.table, view))
    earlier_times = times_led - 1  # The challenge that is on the table now was counted too.
    return earlier_times >= PATIENCE


def unless_looping(view: View, move: Move, rng: Random) -> Move:
    """Return `move`, or a different move if `move` would go on with a loop.

    An answer then beats what it can. A lead becomes random, since a fixed way out could itself be
    part of a loop.
    """
    if not is_looping(view, move):
        return move
    if isinstance(move, Answer):
        return cheapest_defence(view.table, view.hand, view.trump)
    random_index = below(len(view.hand), rng)
    first = view.hand[random_index]
    if first.suit == view.trump and view.left_to_draw:  # Leading several would waste trumps.
        return Lead((first,))
    same_suit = [card for card in view.hand if card.suit == first.suit and card != first]
    more = [card for card in same_suit if rng.random() < 0.5]
    cards = [first, *more][: view.largest_lead]
    return Lead(tuple(sorted(cards)))


def since_last_beating(view: View) -> tuple[Turn, ...]:
    """The turns since a card was last beaten, oldest first."""
    for index in reversed(range(len(view.history))):
        move = view.history[index].move
        if isinstance(move, Answer) and move.pairs:
            return view.history[index + 1 :]
    return view.history


def _leaders_of(cards: Cards, view: View) -> list[int | None]:
    """The seats that have led exactly these cards since a card was last beaten, one per lead."""
    leads = (turn for turn in since_last_beating(view) if isinstance(turn.move, Lead))
    return [turn.seat for turn in leads if set(turn.move.cards) == set(cards)]
