"""A summary of each stored game, called its outcome, for statistics and lists.

Reading a record means replaying all its moves, which is slow. So the outcomes are kept in a cache
file, which may be deleted at any time.
"""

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
        """The seats that human players had."""
        return [number for number, seat in enumerate(self.seats) if seat.kind == "human"]

    @property
    def over(self) -> bool:
        return self.loser is not None

    @property
    def is_aided(self) -> bool:
        """Whether anyone had help in the game. A computer playing for a person counts as help."""
        return self.assisted or bool(self.stand_in_seats)

    @property
    def is_clutter(self) -> bool:
        """Whether the game is not worth listing, because its human players left without a move.

        A later game of a match is never clutter, since the match is continued from it.
        """
        match_is_under_way = self.target is not None and self.number_in_match > 1
        return self.untouched and not match_is_under_way

    @property
    def number_in_match(self) -> int:
        """The game's number in its match, from 1. Each earlier game added one loss to the score."""
        return sum(self.losses_before) + 1

    @property
    def score(self) -> Match:
        """The match's score, with this game counted if it is over."""
        losses = list(self.losses_before)
        if self.loser is not None:
            losses[self.loser] += 1
        return Match(tuple(losses), self.target)

    def is_of(self, record: Record) -> bool:
        """Whether this outcome summarises the record: the same game, with the same ending."""
        return (
            self.game_id == record.game_id
            and self.moves == len(record.game.steps)
            and self.loser == record.game.state.loser
        )


def read_outcome(entry: os.DirEntry[str]) -> Outcome:
    """The outcome of the game in a file. Raises `Refusal`."""
    stamp = _stamp(entry)
    return outcome_of(read_record(Path(entry.path)), entry.path, stamp)


def outcome_of(record: Record, path: str = "", stamp: tuple[int, int] | None = None) -> Outcome:
    """Summarise a record as an `Outcome`.

    `path` is the file that the record came from, if any, and `stamp` is that file's size and time.
    """
    match = record.match or Match(losses=(0,) * len(record.players))
    stand_in_seats = {record.game.steps[index].turn.seat for index in record.stand_in_moves}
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
        stand_in_seats=tuple(stand_in_seats),
    )


def _unix_time(record: Record) -> float:
    """When the game ended, or else when it began. It is 0 if the record tells neither."""
    moment = record.ended or record.started
    if moment is None:
        return 0
    # A time without a zone is read as UTC, so that every computer puts the games in one order.
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _maija_handed(game: Game) -> tuple[tuple[int, int, int], ...]:
    """Count who handed Maija to whom in the game, as (giving seat, taking seat, times)."""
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


Progress = Callable[[int, int], None]  # Called with the number of files done, and the total.

_SMALL_FILE_BYTES = 32 * 1024
READ_BETWEEN_SAVES = 500  # So that a long first reading need not start over if it is cut short.


class OutcomeCache:
    """The outcomes of the History's games, read from the cache file where possible.

    Use it in a `with` block: newly read outcomes are saved to the cache file when the block ends.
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
        """Yield every game's outcome, newest first, reading each file only when it is reached.

        `progress(done, total)` is called after reading each file that was not in the cache.
        """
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
        """How many of the History's files have no outcome in the cache yet."""
        return sum(entry.path not in self._known for entry in self._entries)

    def add_studies(self, outcome: Outcome, studies: tuple[Study, ...]) -> None:
        """Store the coach's analysis of a game with the game's cached outcome."""
        self._known[outcome.path] = msgspec.structs.replace(outcome, studies=studies)
        self._unsaved += 1

    def _cached(self, entry: os.DirEntry[str]) -> Outcome | None:
        """The outcome in the cache, unless the file has changed since."""
        outcome = self._known.get(entry.path)
        return outcome if outcome and outcome.stamp == _stamp(entry) else None

    def _read(self, entry: os.DirEntry[str]) -> Outcome | None:
        """Read a file's outcome into the cache, and return it. Returns None if that fails."""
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
        """Write the cache file, leaving out the games whose files no longer exist."""
        outcomes = [self._known[entry.path] for entry in self._entries if entry.path in self._known]
        self._unsaved = 0
        with suppress(OSError, UnicodeError):
            write_atomic(_path(), msgspec.msgpack.encode(outcomes))


def finished_games(
    progress: Progress | None = None, most_read: int | None = None
) -> tuple[list[Outcome], list[str]]:
    """The finished games, each once and oldest first, and a message for each damaged file.

    `progress(done, total)` is called after reading each file that was not in the cache. If
    `most_read` is given, reading stops after that many such files, and older games are left out.
    """
    with OutcomeCache() as cache:
        found = []
        for game in cache.newest_first(progress):
            if game.over:
                found.append(game)
            if cache.files_read == most_read:
                break
    return once_each(found), list(cache.skipped.values())


def once_each(files: Iterable[Outcome]) -> list[Outcome]:
    """The games in these files, oldest first. Of a game in several files, one copy is chosen."""
    chosen: dict[str, Outcome] = {}
    for file in files:
        best_so_far = chosen.get(file.identity)
        if best_so_far is None or _precedence(file) < _precedence(best_so_far):
            chosen[file.identity] = file
    return sorted(chosen.values(), key=lambda game: (game.time, game.identity))


def _precedence(copy: Outcome) -> tuple[object, ...]:
    """A sort key for the copies of one game. The copy with the smallest key is the one that counts.

    A finished copy beats an unfinished one. Among finished copies, a rated one wins, and then the
    one that ended first. Among unfinished copies, the one with the most moves wins.
    """
    is_unfinished = not copy.over
    if is_unfinished:
        return is_unfinished, -copy.moves
    # These only break ties, so that the choice never depends on the order of the files.
    names = [seat.name for seat in copy.seats]
    tie_breakers = copy.moves, copy.loser, copy.assisted, names
    return is_unfinished, not copy.counts_for_rating, copy.time, *tie_breakers


def _mentions(entry: os.DirEntry[str], words: tuple[str, ...]) -> bool:
    """Whether the file's text has any of the words. A file that cannot be read has none."""
    try:
        text = _text_to_search(entry.path)
    except (OSError, Refusal):
        return False
    return any(word in text for word in words)


def _text_to_search(path: str) -> str:
    """A file's text, read as quickly as possible.

    The program's own files are small and in UTF-8, so they are decoded directly. Any other file
    goes through the slower `read_text`.
    """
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
    """The outcomes in the cache file, by path. A missing or damaged cache gives none."""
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
