"""Where a game starts: a fresh deal, or any position between bouts."""

from dataclasses import dataclass
from random import Random

from mustamaija_tui.engine.cards import DECK, MAIJA, Card, Cards, Suit, repeated, without
from mustamaija_tui.engine.errors import BadStart
from mustamaija_tui.engine.rules import SEAT_COUNTS, Rules


@dataclass(frozen=True, slots=True)
class Start:
    """The position in which a game begins. Cards that it names nowhere are discarded."""

    hands: tuple[Cards, ...]
    stock: Cards  # The face-down pile, top card first.
    turned: Card | None  # The face-up trump under the pile.
    trump: Suit
    leader: int

    def __post_init__(self) -> None:
        if len(self.hands) not in SEAT_COUNTS:
            raise BadStart("seat_count")
        if self.leader not in range(len(self.hands)):
            raise BadStart("leader")
        if not all(self.hands):
            raise BadStart("empty_hand")
        if twice := repeated(self.cards):
            raise BadStart("card_repeated", (twice,))
        if self.trump == Suit.SPADES:
            raise BadStart("spade_trump")
        if self.turned and self.turned.suit != self.trump:
            raise BadStart("turned_suit", (self.turned,))
        if MAIJA not in self.cards:
            raise BadStart("no_maija")

    @property
    def cards(self) -> Cards:
        """Every card that is in play."""
        held = (card for hand in self.hands for card in hand)
        turned = [self.turned] if self.turned else []
        return (*held, *self.stock, *turned)


def below(limit: int, rng: Random) -> int:
    """A random number from 0 to `limit` - 1, which is the same in every Python version.

    Only `random()` is guaranteed to repeat across versions. `randrange` and `shuffle` are not.
    """
    return int(rng.random() * limit)


def deal(rules: Rules, seats: int, rng: Random) -> Start:
    """Shuffle and deal, turn a trump and draw lots for the first leader.

    Deal numbers are shared between machines and releases, so these steps never change.
    """
    if seats not in SEAT_COUNTS:
        raise BadStart("seat_count")
    deck = list(DECK)
    # A Fisher-Yates shuffle.
    for last in range(len(deck) - 1, 0, -1):
        other = below(last + 1, rng)
        deck[last], deck[other] = deck[other], deck[last]
    size = rules.hand_size
    hands = tuple(tuple(sorted(deck[seat * size : (seat + 1) * size])) for seat in range(seats))
    rest = deck[seats * size :]
    # Spades are never trump, so the turned card is picked at random from the other suits.
    # Taking the first such card would make the top of the pile a spade too often.
    eligible = [card for card in rest if card.suit != Suit.SPADES]
    turned = eligible[below(len(eligible), rng)]
    stock = without(rest, [turned])
    return Start(hands, stock, turned, trump=turned.suit, leader=below(seats, rng))
