"""A guest's copy of the game, built from the host's reports. Untrue ones raise `ValueError`."""

from dataclasses import dataclass, replace

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.view import View
from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.events import events_from_json
from mustamaija_tui.net.guest.checks import checked_follow, checked_rebuild
from mustamaija_tui.storage.record import MOST_MOVES, Record
from mustamaija_tui.storage.record_format import record_from_json
from mustamaija_tui.text.errors import Refusal


@dataclass(frozen=True, slots=True)
class Mirror:
    """`losses` is the match's score before this game; `record` comes once the game is over."""

    game: int
    losses: tuple[int, ...]
    events: Events
    view: View
    record: Record | None = None

    @staticmethod
    def of(story: wire.Story, seats: wire.Seats) -> "Mirror":
        if len(story.losses) != len(seats.seats):
            raise ValueError("the score is of another table")
        events = events_from_json(story.events)
        view = checked_rebuild(events, seats.you, len(seats.seats))
        return Mirror(story.game, story.losses, events, view)

    @property
    def next_move(self) -> int:
        return len(self.view.history) + 1

    def after(self, played: wire.Played) -> "Mirror":
        events = events_from_json(played.events)
        view = checked_follow(self.view, events)
        if not played.number == self.next_move == len(view.history) <= MOST_MOVES:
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
    levels = finished.levels or (None,) * len(record.players)
    players = (
        replace(player, kind=wire.exact_kind(player.kind, level))
        for player, level in zip(record.players, levels, strict=True)
    )
    return replace(record, players=tuple(players))
