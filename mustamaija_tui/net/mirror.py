"""A guest's copy of the game, built from the host's reports. Untrue ones raise `ValueError`."""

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
        moves = len(self.view.history)
        resigned = any(isinstance(event, ev.Resigned) for event in events)
        if not resigned:  # Resigning is not a move.
            moves += 1
        if played.number != moves or len(view.history) != moves or moves > MOST_MOVES:
            raise ValueError("a move is missing or told twice")
        return replace(self, events=self.events + events, view=view)

    def with_record(self, record: Record) -> "Mirror":
        if record.game.events(self.view.seat) != self.events:
            raise ValueError("the record is not of the game that was played")
        return replace(self, record=record)


def read_finished(finished: wire.Finished) -> Record:
    try:
        record = record_from_json(finished.record)
    except Refusal as error:
        raise ValueError(str(error)) from error
    if not record.game.over:
        raise ValueError("the game is not over")
    return record


def checked_rebuild(events: ev.Events, seat: int | None, seats: int) -> View:
    """Like `rebuild`, but raises `ValueError` for a story that no game could have."""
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
    if (view.phase == "over") != (view.loser is not None):
        raise ValueError("only a loser ends a game")
    if view.loser is not None and {*view.out, view.loser} != set(range(len(view.hand_sizes))):
        raise ValueError("the finishing order is not of these seats")
    if view.phase == "answer" and not view.table:
        raise ValueError("there is no challenge to answer")
    return view


def _check_cards(view: View) -> None:
    """Raise `ValueError` unless the view accounts for each card of the deck exactly once."""
    piles = [*view.hand_sizes, view.stock_size, len(view.table), len(view.discarded)]
    # The card that sets trump lies apart from the stock, face up or face down, until it is drawn.
    trump_card_is_face_down = view.trump is None
    if view.turned is not None or trump_card_is_face_down:
        piles.append(1)
    if min(piles) < 0 or sum(piles) != len(DECK) or len(view.table) > _SUIT_SIZE:
        raise ValueError("the cards do not add up")
    if view.seat is not None and len(view.hand) != view.hand_sizes[view.seat]:
        raise ValueError("the hand is not of its size")
    if repeated((*view.hand, *view.table, *view.discarded)):
        raise ValueError("a card is in two places")
    if len(set(view.out)) != len(view.out) or len(view.out) >= len(view.hand_sizes):
        raise ValueError("too many players are out")
