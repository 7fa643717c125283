"""What happened, in the game's words. A seat's events alone rebuild that seat's view."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mustamaija_tui.engine.cards import Card, Cards, Suit, joined
from mustamaija_tui.engine.moves import Pairs, Phase
from mustamaija_tui.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Dealt:
    """The first event of a game. Hands that the receiver may not see are empty."""

    rules: Rules
    hands: tuple[Cards, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    trump: Suit | None
    turned: Card | None
    discarded: Cards


@dataclass(frozen=True, slots=True)
class TrumpShown:
    trump: Suit
    turned: Card | None


@dataclass(frozen=True, slots=True)
class Challenged:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


@dataclass(frozen=True, slots=True)
class Answered:
    """A defender beat the led cards in `pairs`, and picked up those in `taken`."""

    seat: int
    pairs: Pairs
    taken: Cards

    @property
    def beaten(self) -> Cards:
        return tuple(sorted(led for led, _ in self.pairs))

    @property
    def led(self) -> Cards:
        """All the cards that were led, whether beaten or taken."""
        return joined(self.beaten, self.taken)

    @property
    def played(self) -> Cards:
        """The cards that the defender played from their hand."""
        return tuple(card for _, card in self.pairs)

    @property
    def discarded(self) -> Cards:
        return tuple(card for pair in self.pairs for card in pair)


@dataclass(frozen=True, slots=True)
class Drew:
    """A player refilled their hand from the pile."""

    seat: int
    count: int  # How many face-down cards were drawn.
    cards: Cards  # Those cards, which only the drawer is told.
    turned: Card | None  # The turned trump, if that was drawn too.

    @property
    def shown(self) -> Cards:
        """The drawn cards that everyone saw."""
        return (self.turned,) if self.turned else ()

    @property
    def total(self) -> int:
        """How many cards were drawn in all, the turned trump included."""
        return self.count + len(self.shown)


@dataclass(frozen=True, slots=True)
class WentOut:
    seat: int


@dataclass(frozen=True, slots=True)
class TurnBegan:
    seat: int
    phase: Phase


@dataclass(frozen=True, slots=True)
class Resigned:
    """A player gave the game up."""

    seat: int
    out: tuple[int, ...]  # The finishing order of all the other seats.


@dataclass(frozen=True, slots=True)
class Ended:
    loser: int


Event = (
    Dealt
    | TrumpShown
    | Challenged
    | Passed
    | Answered
    | Drew
    | WentOut
    | TurnBegan
    | Resigned
    | Ended
)
Events = tuple[Event, ...]


def seen_by(events: Iterable[Event], seat: int | None) -> Events:
    """The events with every card removed that `seat` may not see. `None` is a spectator."""
    return tuple(_censored(event, seat) for event in events)


def _censored(event: Event, seat: int | None) -> Event:
    """The event without the dealt or drawn cards of any seat other than `seat`."""
    match event:
        case Dealt(hands=hands):
            own = tuple(hand if holder == seat else () for holder, hand in enumerate(hands))
            return replace(event, hands=own)
        case Drew() if event.seat != seat:
            return replace(event, cards=())
    return event
