"""The rows of the History: what is told of a game, a match or a damaged file, and its commands."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mustamaija_tui.app.destination import Destination
from mustamaija_tui.app.tour import stops
from mustamaija_tui.storage import games
from mustamaija_tui.storage.evenings import Ledger, PlayedMatch
from mustamaija_tui.storage.file_faults import naming, shown_path
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.outcomes import Outcome
from mustamaija_tui.storage.people import Person, Roster
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.standings import players_today
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _, day_text, ngettext
from mustamaija_tui.text.narration import game_result
from mustamaija_tui.text.players import player_names
from mustamaija_tui.text.safe import printable

GAME_COMMANDS = {
    "continue": N_("Continue"),
    "review": N_("Review"),
    "export": N_("Export"),
    "delete": N_("Delete"),
}


class RowSummary(NamedTuple):
    """What the History's list tells of a game or a match."""

    when: str
    who: str
    result: str
    mark: str  # Whether it was rated or aided.


class HistoryRow(ABC):
    """Something in the History's list. Every action raises `Refusal` if it cannot be done."""

    @property
    @abstractmethod
    def paths(self) -> list[Path]:
        """All of its files, copies included."""

    @abstractmethod
    def summary(self) -> RowSummary:
        """The texts of the row's columns in the list."""

    @abstractmethod
    def why_not(self, command: str) -> str:
        """Why the command is not on offer. Empty if it is."""

    @abstractmethod
    def resume(self) -> Destination:
        """The game to sit down at in order to continue playing."""

    @abstractmethod
    def open(self) -> Record:
        """The full record, with every hand, for a review or an export.

        Opening an unfinished game marks it as aided, because it reveals the hidden cards.
        """

    @property
    def damage(self) -> str:
        """Why its file cannot be read. Empty if it can."""
        return ""

    @property
    def whether_to_delete(self) -> str:
        """The question that is asked before the row is deleted."""
        return _("Delete this game for good?")

    @property
    def offers(self) -> dict[str, str]:
        """The commands that can be given now, with their labels."""
        return {name: _(label) for name, label in GAME_COMMANDS.items() if not self.why_not(name)}

    @property
    def usual_command(self) -> str:
        """The command that is given by simply choosing the row."""
        return "continue" if "continue" in self.offers else "review"

    def export(self) -> str:
        """Write a copy of the game in the exports folder, and return a message that says where."""
        record = self.open()
        with naming(_exports()):
            return _("Exported to {file}", file=shown_path(games.export_game(record, _exports())))

    def delete(self) -> None:
        for path in self.paths:
            with naming(path):
                games.delete_game(path)


class DamagedFile(HistoryRow):
    """A file that cannot be read as a game. It can only be deleted."""

    def __init__(self, path: Path, damage: str) -> None:
        self._path = path
        self._damage = damage

    @property
    def paths(self) -> list[Path]:
        return [self._path]

    @property
    def damage(self) -> str:
        return self._damage

    def summary(self) -> RowSummary:
        return _unreadable(self._path)

    def why_not(self, command: str) -> str:
        return "" if command == "delete" else self._damage

    def resume(self) -> Destination:
        raise Refusal(self._damage)

    def open(self) -> Record:
        raise Refusal(self._damage)


class StoredGame(HistoryRow):
    """One game, by itself or inside a match. Its file is read only when it is needed."""

    def __init__(self, game: Outcome, ledger: Ledger, people: Roster, reader: Person) -> None:
        self._reader = reader  # The person who is playing, and so gives the commands.
        self.game = game
        self._ledger = ledger
        self._people = people

    @cached_property
    def _record(self) -> Record | Refusal:
        """The game's record, or the refusal if its file has changed or gone since it was listed."""
        try:
            return read_record(Path(self.game.path))
        except Refusal as refusal:
            return refusal

    @property
    def paths(self) -> list[Path]:
        return [Path(copy.path) for copy in self._ledger.copies_of(self.game)]

    @property
    def damage(self) -> str:
        return str(self._record) if isinstance(self._record, Refusal) else ""

    @property
    def names(self) -> list[str]:
        """The players' names as they are shown."""
        return player_names(players_today(self.game, self._people))

    def summary(self) -> RowSummary:
        record = self._record
        if isinstance(record, Refusal):
            return _unreadable(Path(self.game.path))
        names = self.names
        who = ", ".join(names)
        if record.day:
            who = f"{_('Deal of the day')} ({names[0]})"
        elif self.game.target:
            who = _("Game {n}", n=self.game.number_in_match)
        mark = _mark(record.counts_for_rating, record.assisted or self.game.is_aided)
        return RowSummary(_when(self.game), who, game_result(record.game, names), mark)

    def why_not(self, command: str) -> str:
        record = self._record
        if isinstance(record, Refusal):
            return self.damage
        if command == "continue" and (why_not := self._why_not_continue()):
            return why_not
        # Even a look at an unfinished game changes it, by marking it as aided.
        changes_the_game = command in ("continue", "delete") or not self.game.over
        if changes_the_game and not self._people.is_open_to(self._reader, self.game.seats):
            owners = ", ".join(self.names[seat] for seat in self.game.people)
            return _("This is someone else's game ({names}). Switch to them first.", names=owners)
        if command == "continue":
            return ""
        if command == "delete":
            return games.reason_to_keep(record)
        if record.is_secret and not self._ledger.has_ended(self.game):
            return _("A rated game can be reviewed and exported only when it is over.")
        return ""

    def resume(self) -> Destination:
        return games.continue_game(Path(self.game.path))

    def open(self) -> Record:
        record = games.open_for_review(Path(self.game.path))
        # Opening may have marked the game as aided, so the cached `_record` is out of date.
        vars(self).pop("_record", None)
        return record

    def _why_not_continue(self) -> str:
        """Why play cannot be resumed from this game. Empty if it can."""
        match = self._ledger.match_of(self.game)
        if match and match.is_over:
            return games.match_is_over(match)
        if not self._ledger.is_continued_from(self.game):
            return _("The game is already over.")
        if self.game.hosted and self.game.over:
            return _("Only its host can continue this, with: host --resume")
        return ""


class StoredMatch(HistoryRow):
    """An evening or another match. It is continued and reviewed from its latest game."""

    def __init__(self, match: PlayedMatch, ledger: Ledger, people: Roster, reader: Person) -> None:
        self._reader = reader
        self.match = match
        self._ledger = ledger
        self._people = people

    @cached_property
    def games(self) -> list[StoredGame]:
        """A row for each of the match's games, oldest first."""
        played = self.match.games
        return [StoredGame(game, self._ledger, self._people, self._reader) for game in played]

    @property
    def paths(self) -> list[Path]:
        copies = (copy for game in self.match.stored for copy in self._ledger.copies_of(game))
        return [Path(copy.path) for copy in copies]

    @property
    def whether_to_delete(self) -> str:
        if self.match.is_evening:
            return _("Delete this evening and all its games for good?")
        return _("Delete this match and all its games for good?")

    def summary(self) -> RowSummary:
        played = self.match.games
        names = self._latest.names
        who = ", ".join(names)
        if stop := stop_name(self.match):
            who = f"{stop} ({names[0]})"
        rated = any(game.counts_for_rating for game in played)
        aided = any(game.is_aided for game in played)
        return RowSummary(_when(played[0]), who, self._result(names), _mark(rated, aided))

    def why_not(self, command: str) -> str:
        """Why the command is not on offer. Empty if it is.

        Deleting must be allowed for every game of the match. For other commands, the latest game
        decides.
        """
        if command != "delete":
            return self._latest.why_not(command)
        reasons = (game.why_not(command) for game in self.games)
        return next((reason for reason in reasons if reason), "")

    def resume(self) -> Destination:
        return self._latest.resume()

    def open(self) -> Record:
        return self._latest.open()

    def export(self) -> str:
        """Write a copy of each game, and return a message that says where they went."""
        for game in self.games:
            game.export()
        return ngettext(
            "Exported {n} game to {folder}",
            "Exported {n} games to {folder}",
            len(self.games),
            folder=shown_path(_exports()),
        )

    @property
    def _latest(self) -> StoredGame:
        return next(row for row in self.games if row.game is self.match.latest)

    def _result(self, names: Sequence[str]) -> str:
        """The result column's text: who lost the evening, who won the match, or how far it is."""
        match = self.match
        score = match.latest.score
        if not match.is_over:
            return _("unfinished, game {n}", n=sum(score.losses) + 1)
        if match.is_evening:
            return _("{name} got the veil", name=names[match.loser])
        winner = score.losses.index(min(score.losses))
        # A match that is no evening is for two, so the loser's losses are the winner's wins.
        return _("{name} won", name=names[winner]) + f" {max(score.losses)}–{min(score.losses)}"


def stop_name(match: PlayedMatch) -> str:
    """The name of the tour's stop where the match was played. Empty if it is not on the tour."""
    return next((_(stop.place) for stop in stops() if stop.id == match.latest.stop), "")


def _when(game: Outcome) -> str:
    if not game.started:
        return ""
    started = datetime.fromisoformat(game.started)
    return f"{day_text(started)} {started:%H:%M}"


def _mark(rated: bool, aided: bool) -> str:
    """The word that marks a row as rated or as aided. Empty if it is neither."""
    if rated:
        return _("rated")
    return _("aided") if aided else ""


def _unreadable(path: Path) -> RowSummary:
    """The summary for a file that cannot be read, which shows only the file's name."""
    return RowSummary("", printable(path.name), _("cannot be read"), "")


def _exports() -> Path:
    return data_folder() / "exports"
