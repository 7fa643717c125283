"""Cards and moves as the search holds them: bit n of a mask is card n."""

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
    """The engine's move for a play that is made from this view."""
    cards, beaten = map(cards_of, play)
    if view.phase == "lead":
        return Lead(cards)
    # Cards of the led suit sort first, so they beat the lowest led cards. Trumps beat the rest.
    beaters = sorted(cards, key=lambda card: card.suit != view.table[0].suit)
    return Answer(tuple(zip(beaten, beaters, strict=True)))
