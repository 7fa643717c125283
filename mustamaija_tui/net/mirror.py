"""A guest's copy of the game, built from the host's reports.

The host is not trusted. A report that could not come from a real game raises `ValueError`.
"""

from dataclasses import dataclass, replace

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import DECK, repeated
from mustamaija_tui.engine.view import View, follow, rebuild
from mustamaija_tui.net import protocol as wire
from mustamaija_tui.storage.record import MOST_MOVES, Match, Record
from mustamaija_tui.storage.record_format import record_from_json
from mustamaija_tui.table.lobby import Lobby
from mustamaija_tui.text.errors import Refusal

_SUIT_SIZE = 13


@dataclass(frozen=True, slots=True)
class Mirror:
    """A game as one guest knows it."""

    game: int  # Its number at the table.
    match: Match  # The score before this game.
    events: ev.Events
    view: View
    record: Record | None = None  # It comes once the game is over.

    @staticmethod
    def of(story: wire.Story, lobby: Lobby) -> "Mirror":
        """A new copy, from the host's `story` of the game so far."""
        seats = list(range(len(lobby.seats)))
        # The finishing order of each earlier game must list every seat exactly once.
        orders_fit = all(sorted(order) == seats for order in story.orders)
        if len(story.losses) != len(seats) or not orders_fit:
            raise ValueError("the score is of another table")
        events = wire.events_from_json(story.events)
        view = checked_rebuild(events, lobby.you, len(seats))
        return Mirror(story.game, Match(story.losses, lobby.target, story.orders), events, view)

    def after(self, played: wire.Played) -> "Mirror":
        """The copy after one more move, or after a resignation."""
        events = wire.events_from_json(played.events)
        view = checked_follow(self.view, events)
        expected_moves = len(self.view.history)
        resigned = any(isinstance(event, ev.Resigned) for event in events)
        if not resigned:  # Resigning is not a move.
            expected_moves += 1
        counts_agree = played.number == expected_moves and len(view.history) == expected_moves
        if not counts_agree or expected_moves > MOST_MOVES:
            raise ValueError("a move is missing or told twice")
        return replace(self, events=self.events + events, view=view)

    def with_record(self, record: Record) -> "Mirror":
        """The copy with the finished game's record added, which must match the events seen here."""
        if record.game.events(self.view.seat) != self.events:
            raise ValueError("the record is not of the game that was played")
        return replace(self, record=record)


def read_finished(finished: wire.Finished) -> Record:
    """The record in a `Finished` report. Raises `ValueError` unless it is of a finished game."""
    try:
        record = record_from_json(finished.record)
    except Refusal as error:
        raise ValueError(str(error)) from error
    if not record.game.over:
        raise ValueError("the game is not over")
    return record


def checked_rebuild(events: ev.Events, seat: int | None, seats: int) -> View:
    """Build a seat's view from all of a game's events. `seats` is how many seats the table has.

    Raises `ValueError` for events that no game could have.
    """
    match events:
        case (ev.Dealt() as dealt, ev.TurnBegan(), *_):
            if len(dealt.hands) == seats and len(dealt.hand_sizes) == seats:
                return checked_follow(rebuild([dealt], seat), events[1:])
    raise ValueError("a story starts with the deal and the first turn")


def checked_follow(view: View, events: ev.Events) -> View:
    """The view after these events. Raises `ValueError` for any that no game could have."""
    for event in events:
        if isinstance(event, ev.Dealt) or view.phase == "over":
            raise ValueError("an event is out of place")
        # An event that names no seat counts as seat 0, which always exists.
        seat = event.loser if isinstance(event, ev.Ended) else getattr(event, "seat", 0)
        if seat not in range(len(view.hand_sizes)):
            raise ValueError("no such seat")
        view = follow(view, event)
        _check_cards(view)
    _check_phase(view)
    return view


def _check_phase(view: View) -> None:
    """Raise `ValueError` if the view's phase does not fit its result or the cards on its table."""
    is_over = view.phase == "over"
    has_loser = view.loser is not None
    if is_over != has_loser:
        raise ValueError("only a loser ends a game")
    all_seats = set(range(len(view.hand_sizes)))
    if has_loser and {*view.out, view.loser} != all_seats:
        raise ValueError("the finishing order is not of these seats")
    if view.phase == "answer" and not view.table:
        raise ValueError("there is no challenge to answer")


def _check_cards(view: View) -> None:
    """Raise `ValueError` unless the view accounts for each card of the deck exactly once."""
    pile_sizes = [*view.hand_sizes, view.stock_size, len(view.table), len(view.discarded)]
    # The card that sets trump lies apart from the stock, face up or face down, until it is drawn.
    trump_card_is_face_down = view.trump is None
    if view.turned is not None or trump_card_is_face_down:
        pile_sizes.append(1)
    lead_is_too_long = len(view.table) > _SUIT_SIZE  # A lead is cards of one suit.
    if min(pile_sizes) < 0 or sum(pile_sizes) != len(DECK) or lead_is_too_long:
        raise ValueError("the cards do not add up")
    if view.seat is not None and len(view.hand) != view.hand_sizes[view.seat]:
        raise ValueError("the hand is not of its size")
    if repeated((*view.hand, *view.table, *view.discarded)):
        raise ValueError("a card is in two places")
    someone_is_out_twice = len(set(view.out)) != len(view.out)
    nobody_is_left = len(view.out) >= len(view.hand_sizes)
    if someone_is_out_twice or nobody_is_left:
        raise ValueError("too many players are out")
