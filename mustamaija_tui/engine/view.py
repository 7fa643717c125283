"""What one seat can see, and how events change it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeVar

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import SUIT_SIZE, Card, Cards, Suit, joined, without
from mustamaija_tui.engine.moves import Answer, Lead, Move, Phase, Turn
from mustamaija_tui.engine.rules import Rules

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class View:
    """All that one seat knows about a game at one moment."""

    seat: int | None  # None for a spectator.
    rules: Rules
    phase: Phase
    to_move: int | None  # None once the game is over.
    trump: Suit | None  # None while it is hidden.
    turned: Card | None  # The face-up trump. None while it is hidden, and once it is drawn.
    hand: Cards
    table: Cards  # The challenge that waits for an answer.
    hand_sizes: tuple[int, ...]
    stock_size: int  # How many cards lie face down in the pile.
    known: tuple[Cards, ...]  # For each seat, the cards in its hand that everyone saw go there.
    discarded: Cards
    out: tuple[int, ...]  # The seats that have finished, in order.
    loser: int | None
    history: tuple[Turn, ...]

    @property
    def left_to_draw(self) -> int:
        """How many cards can still be drawn. The face-up trump counts if the rules allow it."""
        # While trump is hidden, `turned` is None although the card is there.
        has_turned_card = self.turned is not None or self.trump is None
        if has_turned_card and self.rules.draw_turned:
            return self.stock_size + 1
        return self.stock_size

    @property
    def largest_lead(self) -> int:
        """How many cards the player to lead may put down."""
        most = self.rules.most_led or SUIT_SIZE
        if self.rules.lead_limit == "none" or self.to_move is None:
            return most
        defender = next_seat(self.to_move, len(self.hand_sizes), self.out)
        return min(most, self.hand_sizes[defender])


def next_seat(seat: int, seats: int, out: Container[int]) -> int:
    """The first seat after `seat` that is not `out`, going round a table of `seats` players."""
    following = ((seat + step) % seats for step in range(1, seats + 1))
    return next(other for other in following if other not in out)


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of the tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])


def rebuild(events: Sequence[ev.Event], seat: int | None) -> View:
    """Build a seat's view by replaying its events. The first event must be the deal."""
    dealt = events[0]
    if not isinstance(dealt, ev.Dealt):
        raise ValueError("a game's events start with the deal")
    first = View(
        seat=seat,
        rules=dealt.rules,
        phase="lead",
        to_move=None,
        trump=dealt.trump,
        turned=dealt.turned,
        hand=() if seat is None else dealt.hands[seat],
        table=(),
        hand_sizes=dealt.hand_sizes,
        stock_size=dealt.stock_size,
        known=((),) * len(dealt.hands),
        discarded=dealt.discarded,
        out=(),
        loser=None,
        history=(),
    )
    return reduce(follow, events[1:], first)


def follow(view: View, event: ev.Event) -> View:
    """The view after one more event. The event must be as the view's own seat saw it."""
    match event:
        case ev.Dealt():
            return rebuild([event], view.seat)
        case ev.TrumpShown(trump, turned):
            return replace(view, trump=trump, turned=turned)
        case ev.Challenged(seat, cards):
            return replace(_played(view, seat, Lead(cards)), table=cards)
        case ev.Passed(seat):
            return _played(view, seat, Lead())
        case ev.Answered(seat, pairs, taken):
            view = _played(view, seat, Answer(pairs))
            view = _gained(view, seat, len(taken), secret=(), shown=taken)
            return replace(view, table=(), discarded=joined(view.discarded, event.discarded))
        case ev.Drew(seat, count, cards, turned):
            view = _gained(view, seat, event.total, cards, event.shown)
            still_turned = None if turned else view.turned
            return replace(view, stock_size=view.stock_size - count, turned=still_turned)
        case ev.WentOut(seat):
            return replace(view, out=(*view.out, seat))
        case ev.TurnBegan(seat, phase):
            return replace(view, to_move=seat, phase=phase)
        case ev.Resigned(_seat, out):
            return replace(view, out=out)
        case ev.Ended(loser):
            return replace(view, to_move=None, phase="over", loser=loser)


def _played(view: View, seat: int, move: Move) -> View:
    """The view after a seat has put down the cards of its move."""
    return replace(
        view,
        hand=without(view.hand, move.cards),
        hand_sizes=with_item(view.hand_sizes, seat, view.hand_sizes[seat] - len(move.cards)),
        known=with_item(view.known, seat, without(view.known[seat], move.cards)),
        history=(*view.history, Turn(seat, move)),
    )


def _gained(view: View, seat: int, count: int, secret: Cards, shown: Cards) -> View:
    """The view after a seat's hand grows by `count` cards.

    Everyone sees the `shown` cards among them. Only that seat sees the `secret` ones.
    """
    return replace(
        view,
        hand=joined(view.hand, secret + shown) if seat == view.seat else view.hand,
        hand_sizes=with_item(view.hand_sizes, seat, view.hand_sizes[seat] + count),
        known=with_item(view.known, seat, joined(view.known[seat], shown)),
    )
