"""The History: every game played, a file each, in games/unfinished/ and games/finished/.

A file is named after the time when its game was begun, last continued or finished, and after the
game's id. The last game of an undecided match stays among the unfinished until the next one is
dealt, so that the games to continue are quick to list. Names and folders only speed things up:
what counts and what is over is decided from the files' contents, in storage/evenings.py.

Saving needs no lock. A running copy of the program saves only to a name that it made up itself, and
continuing a game begins by renaming its file to such a name. A rated game is locked for another
reason: playing ahead in a second window would show its cards.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

from mustamaija_tui.storage.atomic import remove_abandoned_drafts, rename, write_atomic, write_new
from mustamaija_tui.storage.deal_notes import note_as_seen, shares_a_viewer
from mustamaija_tui.storage.evenings import Ledger, PlayedMatch, ledger_around
from mustamaija_tui.storage.game_files import (
    games_folder,
    history_folder,
    stored_entries,
    unfinished_paths,
)
from mustamaija_tui.storage.game_lock import GameLock
from mustamaija_tui.storage.outcomes import Outcome, outcome_of
from mustamaija_tui.storage.people import Person, roster
from mustamaija_tui.storage.record import (
    GAMES_KEPT,
    Record,
    deal_of_the_day,
    new_game_id,
)
from mustamaija_tui.storage.record_file import identity_of, read_record, record_bytes, write_record
from mustamaija_tui.storage.text_file import read_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

_DEAL_OF_A_DAY = r"20\d{6}"  # The number of a deal of the day is its date, such as 20270131.


class Autosave:
    """Keeps the game at a table in the History. `path` is its file, which moves when it ends.

    It holds the lock of a rated game for as long as the game or its match can be continued.
    """

    path: Path | None

    def __init__(self, path: Path | None = None, lock: GameLock | None = None) -> None:
        self.new_game()
        self.path = path
        self._lock = lock

    def new_game(self) -> None:
        """Forget the last game's file, so that the next save makes a new one."""
        self.path = None
        # Games begun by early releases have no id. Such a game is saved with this one.
        self._spare_id = new_game_id()
        self._saved: Record | None = None  # What was saved last.
        self._written = b""  # The bytes that it was saved as.

    def save(self, record: Record) -> None:
        """Save the game.

        A rated game is locked before its file is first written, and unlocked after its last save.
        """
        record = replace(record, game_id=record.game_id or self._spare_id)
        # When a match moves on, its previous game stays locked until the new game is on disk.
        previous_lock = None
        if self._lock and self._lock.game_id != record.game_id:
            previous_lock = self._lock
            self._lock = None
        self._lock = self._lock or _lock_if_rated(record)
        try:
            self._write(record)
        finally:
            if previous_lock:
                previous_lock.discard()
        if self._lock and not record.goes_on:
            self._lock.discard()
            self._lock = None

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def _write(self, record: Record) -> None:
        """Write the record to its file, and move the files of games that have ended.

        The order of the steps matters: if the program crashes between any two of them, a game that
        can be continued is still in the folder of unfinished games.
        """
        if self._saved and self._saved.game.over:
            # A finished game's file is never changed. If its last move has been undone, the game
            # goes on in a new file.
            if record.game.over:
                return
            self.path = None
            self._saved = None
        self.path = self.path or _fresh_path(record)
        if self._saved:
            # Another window may have set `hints_used` or `practice` in the file. Keep them set.
            record = _with_marks(record, self._on_disk(self.path, self._saved))
        data = record_bytes(_with_end_time(record))
        write_atomic(self.path, data)
        if not self._saved:
            # This was the game's first save. The match's previous game is no longer needed for
            # continuing the match, so it moves to the finished games.
            for previous in _ended_among_unfinished(record.follows):
                _move_to_finished(previous)
            _mark_rehearsed_deal(record)
        if record.game.over:
            with suppress(FileNotFoundError):  # Another running program has just moved it.
                self.path = _move(self.path, _fresh_path(record))
        self._saved = record
        self._written = data

    def _on_disk(self, path: Path, saved: Record) -> Record:
        """The record that the file holds now, which another running program may have changed.

        `saved` is what this object saved last. It is returned if the file is unchanged or
        unreadable.
        """
        with suppress(OSError, Refusal):
            if path.read_bytes() != self._written:
                return read_record(path)
        return saved


Seating = tuple[Record, Autosave]  # A game to sit down at, and where it is kept.


def stored_games() -> list[Path]:
    """The paths of the History's files, newest first by their names. No file is read."""
    folders = [games_folder(finished=False), games_folder(finished=True)]
    folder_at = {str(folder): folder for folder in folders}
    paths = []
    for entry in stored_entries():
        # Joining a name to its folder is several times faster than parsing the whole path.
        folder = folder_at[entry.path.removesuffix(os.sep + entry.name)]
        paths.append(folder / entry.name)
    return paths


def latest_unfinished(person: Person, quick: bool = False) -> tuple[Path | None, list[str]]:
    """Find the newest game or match that the person can continue.

    Returns its path, or None, and a message for each damaged file that was skipped. With `quick`,
    the finished games are not read, so the result may be an old copy of a game that has ended.
    """
    skipped: list[str] = []
    try:
        people = roster()
        candidates = unfinished_files(skipped) if quick else games_going_on(skipped)
        for path, record in candidates:
            if people.is_open_to(person, record.players):
                return path, skipped
    except Refusal as refusal:
        return None, [str(refusal)]
    return None, skipped


def continue_game(path: Path) -> tuple[Record, Autosave]:
    """Open a stored game to play on. Returns its record, and the `Autosave` that will save it.

    The file is renamed, so that another running program with the same game open saves to a
    different file. Raises `Refusal` if the file is damaged, the game's match has moved on, or the
    game is rated and open elsewhere.
    """
    record = read_record(path)
    lock = _lock_if_rated(record)
    if lock:
        record = read_record(path)  # The lock's previous holder may have saved one more move.
    if record.score.target:
        _check_match_goes_on(record, path)
    if record.game.over:
        # The match was left between two games. The next game will get a file of its own.
        return _with_id(record), Autosave(lock=lock)
    try:
        path = _move(path, _fresh_path(record))
    except OSError:  # Another running program renamed the file first, or the folder is read-only.
        return _with_id(record), Autosave(lock=lock)
    remove_abandoned_drafts(path.parent)
    # Read once more, since another program may have saved a move just before the renaming.
    record = _with_id(read_record(path))
    if record.is_secret and not _awaits_its_result(record):
        # This rated game has already ended in another file, so playing it again is only practice.
        record = replace(record, rated=False, practice=True)
    return record, Autosave(path, lock)


def match_is_over(match: PlayedMatch) -> str:
    """What to tell someone who tries to continue this finished match."""
    return _("That evening is over.") if match.is_evening else _("That match is over.")


def deciding_game(record: Record) -> Record | None:
    """The stored game that ended this game's match. None if the History does not have one."""
    game = outcome_of(record)
    with suppress(Refusal):
        match = ledger_around([game]).match_of(game)
        if match and match.is_over:
            return read_record(Path(match.latest.path))
    return None


def _check_match_goes_on(record: Record, path: Path) -> None:
    """Raise `Refusal` if the game's match is over, or has gone past this game in another file."""
    game = outcome_of(record, str(path))
    match = ledger_around([game]).match_of(game)
    if not match:
        return
    if match.is_over:
        raise Refusal(match_is_over(match))
    has_later_game = match.latest.identity != game.identity
    has_ended_in_another_file = match.latest.over != game.over
    if has_later_game or has_ended_in_another_file:
        raise Refusal(_("The game is already over."))


def _with_id(record: Record) -> Record:
    """The record with its `game_id` filled in.

    Early releases wrote no id. Such a game gets a hash of its contents, which is the same on every
    computer.
    """
    return replace(record, game_id=identity_of(record))


def _with_end_time(record: Record) -> Record:
    """The record with `ended` set to now, if the game is over and has no end time yet."""
    if record.game.over and not record.ended:
        return replace(record, ended=datetime.now().astimezone())
    return record


def waiting_rated_game(name: str) -> Path | None:
    """The file of an unfinished rated game of the person called `name`, or None.

    They must finish or resign that game before they start another rated one. Raises `Refusal`.
    """
    people = roster()
    person = people.called(name)

    def is_own_rated_game(record: Record) -> bool:
        return record.is_secret and people.sits_in(person, record)

    # Usually there is no such game. This quick check avoids reading the finished games then.
    if not any(is_own_rated_game(record) for _path, record in unfinished_files(skipped=[])):
        return None
    for path, record in games_going_on(skipped=[]):
        if is_own_rated_game(record):
            return path
    return None


def games_before(record: Record) -> list[Record]:
    """The stored games that came before this one in its match, oldest first."""
    if not record.follows:
        return []
    game = outcome_of(record)
    earlier: list[Record] = []
    with suppress(Refusal):
        finished_by_id = {each.identity: each for each in ledger_around([game]).games if each.over}
        while game.follows in finished_by_id and len(earlier) < GAMES_KEPT:
            game = finished_by_id[game.follows]
            earlier.insert(0, read_record(Path(game.path)))
    return earlier


def games_at_stops() -> Iterator[Record]:
    """Yield the stored games that were played at a stop of the tour. Bad files are skipped."""
    with suppress(Refusal):
        for path in stored_games():
            with suppress(OSError, Refusal):
                # Looking for the field's name is far faster than parsing every record.
                if '"stop"' in read_text(path):
                    yield read_record(path)


def can_review(record: Record) -> bool:
    """Whether the game's hands may be shown. An unfinished rated game's may not."""
    return not _awaits_its_result(record)


def open_for_review(path: Path) -> Record:
    """Read any record whose hands are about to be shown: to review, replay, advise or export.

    A rated game is refused until it ends. Any other unfinished game is marked as aided in the
    History, whether this is the History's own file or a copy of it.
    """
    record = read_record(path)
    if not can_review(record):
        message = _("This is an unfinished rated game. Finish it or resign it first.")
        raise Refusal(message, "rated_game")
    if not record.game.over:
        with suppress(Refusal):  # A History that cannot be listed is no reason to stop.
            _mark_as_aided(record, path)
    return record


def _mark_as_aided(record: Record, opened: Path) -> None:
    """Set `hints_used` in every History file of an unfinished game whose hands have been seen.

    `opened` is the file that the player opened, which may be a copy outside the History.
    """
    game = outcome_of(record)
    paths = {Path(copy.path) for copy in ledger_around([game]).copies_of(game) if copy.path}
    # The History's files are two levels down, in games/unfinished/ or games/finished/.
    in_history = opened.resolve().parent.parent == history_folder().resolve()
    if in_history:
        paths.add(opened)
    for path in paths:
        with suppress(OSError, Refusal):  # An unwritable History is no reason to stop.
            stored = read_record(path)
            if not (stored.game.over or stored.assisted):
                write_record(path, replace(stored, hints_used=True))


def keep_game(record: Record, hosted: bool = False) -> Path:
    """Add to the History a game that was played elsewhere, such as at a hosted table.

    Returns the new file's path. Raises `OSError`.
    """
    record = replace(record, game_id=record.game_id or new_game_id(), hosted=hosted)
    # An ended game goes straight to the finished ones, since only its host can continue its match.
    path = games_folder(record.game.over) / _fresh_path(record).name
    write_record(path, _with_end_time(record))
    return path


def delete_game(path: Path) -> None:
    """Delete a game from the History.

    Raises `Refusal` if `reason_to_keep` forbids deleting it, and `OSError`.
    """
    reason = ""
    with suppress(Refusal):  # A damaged file may always be deleted.
        record = read_record(path)
        reason = reason_to_keep(record)
        if not reason:
            # Leave a note, so that playing the same deal again still counts as practice.
            note_as_seen(record)
    if reason:
        raise Refusal(reason)
    path.unlink(missing_ok=True)


def export_game(record: Record, folder: Path) -> Path:
    """Write a copy of the game into the folder, named after its date. Returns the new path."""
    name = f"mustamaija-{record.started or datetime.now():%Y-%m-%d-%H%M}.json"
    return write_new(folder / name, record_bytes(record))


def reason_to_keep(record: Record) -> str:
    """Why this game may not be deleted from the History. Empty if it may."""
    if record.counts_for_rating:
        return _("A rated game cannot be deleted: your rating is counted from it.")
    if record.deal == deal_of_the_day(date.today()):
        return _("Today's deal cannot be deleted until tomorrow.")
    return ""


def _lock_if_rated(record: Record) -> GameLock | None:
    """Take and return the lock of a rated game that has more to play. Otherwise return None.

    Raises `Refusal` if the game is open in another window.
    """
    if record.rated and record.goes_on and record.game_id:
        return GameLock(record.game_id)
    return None


def _awaits_its_result(record: Record) -> bool:
    """Whether this is a rated game that has not ended, here or in another copy of its file."""
    if not record.is_secret:
        return False
    game = outcome_of(record)
    return not ledger_around([game]).has_ended(game)


def _ended_among_unfinished(game_id: str | None) -> list[Path]:
    """The files in games/unfinished/ that hold this game and in which it is over.

    A finished game waits in that folder until the next game of its match is dealt.
    """
    if not game_id:
        return []
    ended = []
    for path in games_folder(finished=False).glob(f"*-{game_id}.json"):
        with suppress(Refusal):
            if read_record(path).game.over:
                ended.append(path)
    return ended


def games_going_on(skipped: list[str]) -> Iterator[tuple[Path, Record]]:
    """The games that can be continued, newest first.

    A message about each damaged file is appended to `skipped`.
    """
    records = dict(unfinished_files(skipped))
    if not records:
        return
    games = [outcome_of(record, str(path)) for path, record in records.items()]
    for path in _sort_out_unfinished(games, ledger_around(games)):
        yield path, records[path]


def _sort_out_unfinished(games: Sequence[Outcome], ledger: Ledger) -> list[Path]:
    """Return the files that can be continued. Move ended and abandoned ones to games/finished/.

    `games` are newest first. A game counts as abandoned if its human players made no move in it,
    and the same people have a newer game to continue.
    """
    continuable = []
    groups_with_newer_games = set()
    for game in games:
        path = Path(game.path)
        group = frozenset(game.seats[seat] for seat in game.people)
        is_abandoned = game.is_clutter and group in groups_with_newer_games
        if ledger.is_continued_from(game) and not is_abandoned:
            continuable.append(path)
            groups_with_newer_games.add(group)
        elif is_abandoned or ledger.has_ended(game):
            _move_to_finished(path)
    return continuable


def unfinished_files(skipped: list[str]) -> Iterator[tuple[Path, Record]]:
    """The games in games/unfinished/, newest first, with a message in `skipped` for each bad file.

    This is quick, but a game may have ended in another file. `games_going_on` checks that.
    """
    for path in unfinished_paths():
        try:
            record = read_record(path)
        except Refusal as refusal:
            skipped.append(str(refusal))
            continue
        if record.goes_on:
            yield path, record
        else:  # The game is over, but the program crashed before it moved the file.
            _move_to_finished(path)


def _with_marks(record: Record, marked: Record) -> Record:
    """The record, with `hints_used` and `practice` also set if they are set in `marked`."""
    hints_used = record.hints_used or marked.hints_used
    return replace(record, hints_used=hints_used, practice=record.practice or marked.practice)


def _mark_rehearsed_deal(record: Record) -> None:
    """Mark an unfinished deal of the day as practice, if `record` shows its player the same cards.

    A deal of the day can also be dealt as an ordinary game, by giving its number. Someone who does
    so halfway through the real one could learn its hidden cards.
    """
    is_copy_of_daily_deal = not record.day and re.fullmatch(_DEAL_OF_A_DAY, str(record.deal))
    if not is_copy_of_daily_deal:
        return
    viewers = [record.players[seat] for seat in record.people]
    with suppress(OSError, Refusal):
        for path, other in unfinished_files(skipped=[]):
            is_that_daily_deal = other.day and other.deal == record.deal
            if is_that_daily_deal and shares_a_viewer(other, viewers, roster()):
                write_record(path, replace(other, practice=True))


def _fresh_path(record: Record) -> Path:
    """A new path for the game, named after the current time so that no other program uses it."""
    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{record.game_id or new_game_id()}.json"
    return games_folder(finished=not record.goes_on) / name


def _move(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    rename(source, target)
    return target


def _move_to_finished(path: Path) -> None:
    target = games_folder(finished=True) / path.name
    with suppress(OSError):
        if not target.exists():
            _move(path, target)
