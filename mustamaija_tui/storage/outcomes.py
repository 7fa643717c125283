"""As much of each stored game as statistics need, through a cache that may be deleted."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date
from pathlib import Path
from typing import Self

import msgspec

from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.events import Answered, Challenged, Ended
from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.game_files import stored_entries
from mustamaija_tui.storage.record import Match, Record
from mustamaija_tui.storage.record_file import identity_of, read_record
from mustamaija_tui.storage.text_file import read_text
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
    identity: str  # The same in every copy of the game, even if it has no id.
    follows: str | None
    match_id: str | None
    time: float  # When it ended, or else when it began, as a Unix time. 0 if neither is known.
    started: str  # In ISO 8601, with the time zone that it was played in. Empty if not known.
    losses_before: tuple[int, ...]  # Each seat's, in its match.
    target: int | None
    stop: str | None
    hosted: bool
    untouched: bool
    handed: tuple[tuple[int, int, int], ...]  # Which seat gave Maija to which, and how many times.
    counts_for_rating: bool
    practice: bool
    stand_in_seats: tuple[int, ...] = ()  # The people's seats in which the computer made moves.
    studies: tuple[Study, ...] = ()  # Empty until the coach has studied the game.

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "human"]

    @property
    def over(self) -> bool:
        return self.loser is not None

    @property
    def is_clutter(self) -> bool:
        """Whether this is a table that was left without a move, with no match under way at it."""
        match_is_under_way = self.target is not None and self.number_in_match > 1
        return self.untouched and not match_is_under_way

    @property
    def number_in_match(self) -> int:
        return sum(self.losses_before) + 1

    @property
    def score(self) -> Match:
        """The match's score, with this game counted if it is over."""
        losses = list(self.losses_before)
        if self.loser is not None:
            losses[self.loser] += 1
        return Match(tuple(losses), self.target)

    def is_of(self, record: Record) -> bool:
        """Whether this is the outcome of that very game."""
        ending = len(record.game.steps), record.game.state.loser
        return self.game_id == record.game_id and (self.moves, self.loser) == ending


def read_outcome(entry: os.DirEntry[str]) -> Outcome:
    """The outcome of the game in a file. Raises `Refusal`."""
    stamp = _stamp(entry)
    return outcome_of(read_record(Path(entry.path)), entry.path, stamp)


def outcome_of(record: Record, path: str = "", stamp: tuple[int, int] | None = None) -> Outcome:
    """The outcome of a game that has been read from `path`, or is in no file."""
    match = record.match or Match((0,) * len(record.players))
    return Outcome(
        path=path,
        stamp=stamp,
        seats=tuple(Participant(each.name, each.kind, each.person) for each in record.players),
        moves=len(record.game.steps),
        loser=record.game.state.loser,
        assisted=record.assisted,
        ladder=record.ladder,
        day=record.day,
        deal=record.deal and record.deal % 2**64,  # The cache holds no larger number.
        game_id=record.game_id,
        identity=identity_of(record),
        follows=record.follows,
        match_id=record.match_id,
        time=_unix_time(record),
        started=record.started.isoformat() if record.started else "",
        losses_before=match.losses,
        target=match.target,
        stop=record.stop,
        hosted=record.hosted,
        untouched=record.is_untouched,
        handed=_maija_handed(record.game),
        counts_for_rating=record.counts_for_rating,
        practice=record.practice,
        stand_in_seats=tuple({record.game.steps[n].turn.seat for n in record.stand_in_moves}),
    )


def _unix_time(record: Record) -> float:
    """When the game ended, or else when it began. It is 0 if the record tells neither."""
    moment = record.ended or record.started
    if moment is None:
        return 0
    # A time without a zone is read as UTC, so that every computer puts the games in one order.
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _maija_handed(game: Game) -> tuple[tuple[int, int, int], ...]:
    """Each seat that led Maija, the seat that had to take her, and how many times that happened."""
    times: Counter[tuple[int, int]] = Counter()
    giver = None  # The seat that has just led Maija, until she is taken.
    for event in (event for step in game.steps for event in step.events):
        match event:
            case Challenged(seat, cards) if MAIJA in cards:
                giver = seat
            case Answered(seat=taker) | Ended(loser=taker) if giver is not None:
                # Nothing beats Maija. If leading her ends the game, she goes to its loser.
                times[giver, taker] += 1
                giver = None
    return tuple((giver, taker, count) for (giver, taker), count in times.items())


Progress = Callable[[int, int], None]  # It is told how many are done, and of how many.

_SMALL_FILE_BYTES = 32 * 1024
READ_BETWEEN_SAVES = 500  # So that a long first reading need not start over if it is cut short.


class OutcomeCache:
    """The outcomes of the History's games. What is read inside a `with` block is kept.

    Raises `Refusal` if the History cannot be listed.
    """

    def __init__(self) -> None:
        self.skipped: dict[str, str] = {}  # A message for each damaged file, by its path.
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

    def mentioning(self, *words: str, except_paths: Collection[str] = ()) -> Iterator[Outcome]:
        """The outcomes, newest first. An uncached file is skipped if it has none of the `words`.

        Searching a file's text is a hundred times faster than replaying its game.
        """
        for entry in self._entries:
            if entry.path in except_paths:
                continue
            outcome = self._cached(entry)
            if not outcome and _mentions(entry, words):
                outcome = self._read(entry)
            if outcome:
                yield outcome

    def count_unread(self) -> int:
        """How many files the cache has never seen, and would have to play through."""
        return sum(entry.path not in self._known for entry in self._entries)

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
                self.skipped[entry.path] = str(refusal)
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
    return once_each(found), list(cache.skipped.values())


def once_each(files: Iterable[Outcome]) -> list[Outcome]:
    """The games in these files, oldest first. Of a game in several files, one copy is chosen."""
    chosen: dict[str, Outcome] = {}
    for file in files:
        rival = chosen.get(file.identity)
        if rival is None or _precedence(file) < _precedence(rival):
            chosen[file.identity] = file
    return sorted(chosen.values(), key=lambda game: (game.time, game.identity))


def _precedence(copy: Outcome) -> tuple[object, ...]:
    """A key that sorts first the copy of a game that counts.

    That is the copy that ended first, and a rated one before any that was replayed as practice.
    If none has ended, it is the one that has come furthest.
    """
    if not copy.over:
        return 1, -copy.moves
    names = [seat.name for seat in copy.seats]
    return 0, not copy.counts_for_rating, copy.time, copy.moves, copy.loser, copy.assisted, names


def _mentions(entry: os.DirEntry[str], words: tuple[str, ...]) -> bool:
    """Whether the file's text has any of the words. A file that cannot be read has none."""
    try:
        text = _text_to_search(entry.path)
    except (OSError, Refusal):
        return False
    return any(word in text for word in words)


def _text_to_search(path: str) -> str:
    """A file's text. A small UTF-8 file, as ours are, skips the slow tidying of `read_text`."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (Path is much slower.)
        data = file.read(_SMALL_FILE_BYTES)
    is_whole = len(data) < _SMALL_FILE_BYTES
    if is_whole and b"\0" not in data:  # UTF-16 is full of zero bytes.
        with suppress(UnicodeDecodeError):
            return data.decode()
    return read_text(Path(path))


def _path() -> Path:
    return cache_folder() / "outcomes-7.msgpack"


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
