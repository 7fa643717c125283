"""The 52 cards."""

from collections.abc import Iterable
from enum import StrEnum

RANK_SIGNS = {rank: str(rank) for rank in range(2, 11)} | {11: "J", 12: "Q", 13: "K", 14: "A"}
SUIT_SIZE = 13


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


SUITS = tuple(Suit)


class Card(int):
    """A card, numbered 0 to 51 by suit and then rank, so that cards sort as a hand does."""

    __slots__ = ()

    @staticmethod
    def of(rank: int, suit: Suit) -> "Card":
        """The card of this rank and suit. Ranks go from 2 to 14, which is the ace."""
        if rank not in RANK_SIGNS:
            raise ValueError(rank)
        return DECK[SUITS.index(suit) * SUIT_SIZE + rank - 2]

    @property
    def suit(self) -> Suit:
        return SUITS[self // SUIT_SIZE]

    @property
    def rank(self) -> int:
        return self % SUIT_SIZE + 2

    def __bool__(self) -> bool:
        return True  # Card number 0, the two of clubs, is a card too.

    def __repr__(self) -> str:
        return RANK_SIGNS[self.rank] + self.suit


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(number) for number in range(52))
MAIJA = Card.of(12, Suit.SPADES)


def beats(card: Card, led: Card, trump: Suit | None) -> bool:
    """Whether the card beats the led one: it is higher in the same suit, or trumps another suit.

    Maija, the queen of spades, neither beats nor is beaten.
    """
    if MAIJA in (card, led):
        return False
    return card > led if card.suit == led.suit else card.suit == trump


def card_names(cards: Cards) -> list[str]:
    return [str(card) for card in cards]


def joined(cards: Iterable[Card], more: Iterable[Card]) -> Cards:
    """Both groups of cards together, sorted."""
    return tuple(sorted((*cards, *more)))


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    """The `cards` that are not in `gone`, in the same order as before."""
    leaving = set(gone)
    return tuple(card for card in cards if card not in leaving)


def repeated(cards: Iterable[Card]) -> Card | None:
    """The first card that appears a second time."""
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None
