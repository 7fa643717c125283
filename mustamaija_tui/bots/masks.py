"""Cards and moves as the search holds them: bit n of a mask is card n."""

from collections.abc import Iterable, Iterator

from mustamaija_tui.engine.cards import DECK, MAIJA, Card, Cards
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View

# The cards that leave the hand, and the led cards that they beat.
Play = tuple[int, int]

NOTHING: Play = (0, 0)
WHOLE_DECK = (1 << len(DECK)) - 1
SUIT_MASKS = tuple(0x1FFF << 13 * suit for suit in range(4))
MAIJA_MASK = 1 << MAIJA


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def cards_of(mask: int) -> Cards:
    return tuple(DECK[card.bit_length() - 1] for card in singles(mask & WHOLE_DECK))


def play_of(move: Move) -> Play:
    return mask_of(move.cards), mask_of(move.beaten) if isinstance(move, Answer) else 0


def move_of(play: Play, view: View) -> Move:
    cards, beaten = map(cards_of, play)
    if view.phase == "lead":
        return Lead(cards)
    # The suit's own cards go on the lowest led cards, and trumps on the rest.
    beaters = sorted(cards, key=lambda card: card.suit != view.table[0].suit)
    return Answer(tuple(zip(beaten, beaters, strict=True)))


def singles(mask: int) -> Iterator[int]:
    """Each card as a mask of its own, from the lowest up."""
    while mask:
        card = mask & -mask
        yield card
        mask ^= card


def above(card: int) -> int:
    """Every card numbered higher than this one."""
    return -(card << 1)


def suit_around(mask: int) -> int:
    """The whole suit of some cards."""
    return SUIT_MASKS[(mask.bit_length() - 1) // 13]
