"""As much of one stored game as statistics need."""

import os
from datetime import date
from pathlib import Path

import msgspec

from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.text_file import naming


class Participant(msgspec.Struct, frozen=True, array_like=True, gc=False):
    name: str
    kind: str


class Study(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What the coach made of one seat's moves. `mistakes` has the kind of each."""

    seat: int
    accuracy: float
    mistakes: tuple[str, ...]
    moves: tuple[int, ...] = ()  # The index in the game of each of the mistakes.


class Outcome(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`size` and `modified` are the file's when it was read. `studies` come later, if at all."""

    path: str
    size: int
    modified: int
    seats: tuple[Participant, ...]
    moves: int
    loser: int | None
    assisted: bool
    ladder: int
    day: date | None
    deal: int | None
    game_id: str | None
    counts_for_rating: bool
    practice: bool
    studies: tuple[Study, ...] = ()

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "human"]

    def is_of(self, record: Record) -> bool:
        ending = len(record.game.steps), record.game.state.loser
        return self.game_id == record.game_id and (self.moves, self.loser) == ending


def read_outcome(entry: os.DirEntry[str]) -> Outcome:
    """Raises `Refusal`."""
    path = Path(entry.path)
    with naming(path):
        status = entry.stat()
    record = read_record(path)
    return Outcome(
        path=entry.path,
        size=status.st_size,
        modified=status.st_mtime_ns,
        seats=_seats(record),
        moves=len(record.game.steps),
        loser=record.game.state.loser,
        assisted=record.assisted,
        ladder=record.ladder,
        day=record.day,
        deal=record.deal and record.deal % 2**64,  # The cache holds no larger number.
        game_id=record.game_id,
        counts_for_rating=record.counts_for_rating,
        practice=record.practice,
    )


def storable(name: str) -> str:
    """Lone surrogates fit no file."""
    return name.encode(errors="replace").decode()


def _seats(record: Record) -> tuple[Participant, ...]:
    return tuple(Participant(storable(player.name), player.kind) for player in record.players)
