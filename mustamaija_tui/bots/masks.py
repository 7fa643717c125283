"""Cards and moves in the form that the search uses.

A "mask" is a set of cards as an integer, in which bit n stands for card n. A "play" is a move as
two masks.
"""

from collections.abc import Iterable

from mustamaija_tui.engine.cards import DECK, Card, Cards
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View

# The cards that leave the hand, and the led cards that they beat.
Play = tuple[int, int]

NOTHING: Play = (0, 0)  # A pass, or taking the whole challenge.
WHOLE_DECK = (1 << len(DECK)) - 1


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def cards_of(mask: int) -> Cards:
    return tuple(card for card in DECK if mask >> card & 1)


def play_of(move: Move) -> Play:
    """The move as two masks: the cards that are played, and the led cards that they beat."""
    beaten = mask_of(move.beaten) if isinstance(move, Answer) else 0
    return mask_of(move.cards), beaten


def move_of(play: Play, view: View) -> Move:
    """Convert a play to the engine's `Move`, for the player to move in this view."""
    cards, beaten = map(cards_of, play)
    if view.phase == "lead":
        return Lead(cards)
    # The masks do not say which card beats which, so the cards are paired here, lowest first.
    # Cards of the led suit go on the lowest led cards, and trumps go on the rest.
    beaters = sorted(cards, key=lambda card: card.suit != view.table[0].suit)
    return Answer(tuple(zip(beaten, beaters, strict=True)))
