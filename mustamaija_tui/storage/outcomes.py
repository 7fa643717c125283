"""As much of each stored game as statistics need, through a cache that may be deleted."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Self

import msgspec

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.games import has_own_name, stored_entries
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.text_file import MOST_BYTES, read_text
from mustamaija_tui.text.errors import Refusal


class Participant(msgspec.Struct, frozen=True, array_like=True, gc=False):
    name: str
    kind: str
    person: str | None = None


class Study(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What the coach made of one seat's moves."""

    seat: int
    accuracy: float | None  # None if the seat's person had nothing to decide.
    mistakes: tuple[str, ...]  # The kind of each.
    moves: tuple[int, ...] = ()  # The index in the game of each of the mistakes.


class Outcome(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One stored game in brief: who played it, and how it ended."""

    path: str
    stamp: tuple[int, int] | None  # The file's size and time when it was read.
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
    stand_in_seats: tuple[int, ...] = ()  # The people's seats in which the computer made moves.
    studies: tuple[Study, ...] = ()  # Empty until the coach has studied the game.

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "human"]

    def is_of(self, record: Record) -> bool:
        """Whether this is the outcome of that very game."""
        ending = len(record.game.steps), record.game.state.loser
        return self.game_id == record.game_id and (self.moves, self.loser) == ending


def read_outcome(entry: os.DirEntry[str]) -> Outcome:
    """The outcome of the game in a file. Raises `Refusal`."""
    stamp = _stamp(entry)
    record = read_record(Path(entry.path))
    return Outcome(
        path=entry.path,
        stamp=stamp,
        seats=tuple(Participant(each.name, each.kind, each.person) for each in record.players),
        moves=len(record.game.steps),
        loser=record.game.state.loser,
        assisted=record.assisted,
        ladder=record.ladder,
        day=record.day,
        deal=record.deal and record.deal % 2**64,  # The cache holds no larger number.
        game_id=record.game_id,
        counts_for_rating=record.counts_for_rating,
        practice=record.practice,
        stand_in_seats=tuple({record.game.steps[n].turn.seat for n in record.stand_in_moves}),
    )


Progress = Callable[[int, int], None]  # It is told how many are done, and of how many.

READ_BETWEEN_SAVES = 500  # So that a long first reading need not start over if it is cut short.


class OutcomeCache:
    """The outcomes of the History's games. What is read inside a `with` block is kept.

    Raises `Refusal` if the History cannot be listed.
    """

    def __init__(self) -> None:
        self.skipped: list[str] = []  # A message for each damaged file.
        self.files_read = 0  # Games that had to be played through, as the cache lacked them.
        self._entries = stored_entries()
        self._known = _load()
        self._unsaved = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._unsaved:
            self._save()

    def newest_first(self, progress: Progress | None = None) -> Iterator[Outcome]:
        """Every game's outcome. Each file is looked at only when its turn comes."""
        for done, entry in enumerate(self._entries, 1):
            outcome = self._cached(entry)
            if not outcome:
                outcome = self._read(entry)
                if progress:
                    progress(done, len(self._entries))
            if outcome:
                yield outcome

    def mentioning(self, *words: str) -> Iterator[Outcome]:
        """The outcomes, newest first. An uncached file is skipped if it has none of the `words`.

        Searching a file's text is a hundred times faster than replaying its game.
        """
        for entry in self._entries:
            outcome = self._cached(entry)
            if not outcome and _mentions(entry, words):
                outcome = self._read(entry)
            if outcome:
                yield outcome

    def add_studies(self, outcome: Outcome, studies: tuple[Study, ...]) -> None:
        self._known[outcome.path] = msgspec.structs.replace(outcome, studies=studies)
        self._unsaved += 1

    def _cached(self, entry: os.DirEntry[str]) -> Outcome | None:
        """The outcome in the cache, unless the file has changed since."""
        outcome = self._known.get(entry.path)
        return outcome if outcome and outcome.stamp == _stamp(entry) else None

    def _read(self, entry: os.DirEntry[str]) -> Outcome | None:
        try:
            self._known[entry.path] = read_outcome(entry)
        except Refusal as refusal:
            # A missing file is not damaged: another running program has just moved it.
            if not isinstance(refusal.__cause__, FileNotFoundError):
                self.skipped.append(str(refusal))
            return None
        self.files_read += 1
        self._unsaved += 1
        if self._unsaved >= READ_BETWEEN_SAVES:
            self._save()
        return self._known[entry.path]

    def _save(self) -> None:
        kept = [self._known[entry.path] for entry in self._entries if entry.path in self._known]
        self._unsaved = 0
        with suppress(OSError, UnicodeError):
            write_atomic(_path(), msgspec.msgpack.encode(kept))


def finished_games(
    progress: Progress | None = None, most_read: int | None = None
) -> tuple[list[Outcome], list[str]]:
    """Each game once, oldest first, and a message for each damaged file.

    `progress(done, total)` is called after each file that the cache did not know. With
    `most_read`, only that many such files are read, and the games before them are left out.
    """
    with OutcomeCache() as cache:
        found = []
        for game in cache.newest_first(progress):
            if game.loser is not None:
                found.append(game)
            if cache.files_read == most_read:
                break
    found.reverse()
    # Where a game is in several files, the one that ended first stands. Only our own file names
    # tell the time, so a copy that a person has named counts only if there is no other.
    first: dict[str, Outcome] = {}
    for game in sorted(found, key=_is_named_by_a_person):
        first.setdefault(game.game_id or game.path, game)
    once_each = [game for game in found if first[game.game_id or game.path] is game]
    return once_each, cache.skipped


def _is_named_by_a_person(game: Outcome) -> bool:
    return not has_own_name(os.path.basename(game.path))  # noqa: PTH119 (Path is much slower.)


def _mentions(entry: os.DirEntry[str], words: tuple[str, ...]) -> bool:
    """Whether the file's text has any of the words. An unreadable file has none."""
    try:
        # Nearly every file is UTF-8, and reading it directly is several times faster.
        with open(entry.path, "rb", buffering=0) as file:  # noqa: PTH123
            data = file.read(min(entry.stat().st_size, MOST_BYTES))
        text = data.decode(errors="replace")
        in_another_encoding = "\0" in text or "\N{REPLACEMENT CHARACTER}" in text
        if in_another_encoding:
            text = read_text(Path(entry.path))
    except (OSError, Refusal):
        return False
    return any(word in text for word in words)


def _path() -> Path:
    return cache_folder() / "outcomes-5.msgpack"


def _load() -> dict[str, Outcome]:
    try:
        outcomes = msgspec.msgpack.decode(_path().read_bytes(), type=list[Outcome])
    except (OSError, ValueError, msgspec.MsgspecError):
        return {}
    return {outcome.path: outcome for outcome in outcomes}


def _stamp(entry: os.DirEntry[str]) -> tuple[int, int] | None:
    """The file's size and time of change, which show whether its cached outcome is still valid."""
    with suppress(OSError):  # The error is reported later, when the file is read.
        return entry.stat().st_size, entry.stat().st_mtime_ns
    return None
