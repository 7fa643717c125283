"""The History: what is told of each stored game, and what can be done with it."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mustamaija_tui.app.destination import Destination
from mustamaija_tui.storage import games
from mustamaija_tui.storage.file_faults import naming, shown_path
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _, ngettext
from mustamaija_tui.text.narration import game_result
from mustamaija_tui.text.players import player_names
from mustamaija_tui.text.safe import printable

NO_GAMES = N_("No games yet. Every game that you play is kept here.")
WHETHER_TO_DELETE = N_("Delete this game for good?")
GAME_COMMANDS = {
    "continue": N_("Continue"),
    "review": N_("Review"),
    "export": N_("Export"),
    "delete": N_("Delete"),
}


class GameSummary(NamedTuple):
    """What the History's list tells of a game."""

    when: str
    who: str
    result: str
    mark: str  # Whether it was rated or aided.


class StoredGame:
    """One game of the History, whose file is read only when something is asked of it.

    Every action raises `Refusal` if it cannot be done.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _record(self) -> Record | Refusal:
        try:
            return read_record(self._path)
        except Refusal as refusal:
            return refusal

    @property
    def damage(self) -> str:
        """Why the file cannot be read. Empty if it can."""
        return str(self._record) if isinstance(self._record, Refusal) else ""

    def summary(self) -> GameSummary:
        record = self._record
        if isinstance(record, Refusal):
            return GameSummary("", printable(self._path.name), _("cannot be read"), "")
        names = player_names(record.players)
        return GameSummary(
            when=f"{record.started:%Y-%m-%d %H:%M}" if record.started else "",
            who=f"{_('Deal of the day')} ({names[0]})" if record.day else ", ".join(names),
            result=game_result(record.game, names),
            mark=_mark(record),
        )

    @property
    def offers(self) -> dict[str, str]:
        """The commands that can be given now, with their labels."""
        return {name: _(label) for name, label in GAME_COMMANDS.items() if not self.why_not(name)}

    @property
    def usual_command(self) -> str:
        """What simply opening the game means."""
        return "continue" if "continue" in self.offers else "review"

    def why_not(self, command: str) -> str:
        """Why the command is not on offer. Empty if it is. A damaged file can only be deleted."""
        record = self._record
        if isinstance(record, Refusal):
            return "" if command == "delete" else self.damage
        if command == "continue" and not record.goes_on:
            return _("The game is already over.")
        if command in ("review", "export") and not games.can_review(record):
            return _("A rated game can be reviewed and exported only when it is over.")
        return games.reason_to_keep(record) if command == "delete" else ""

    def resume(self) -> Destination:
        return games.continue_game(self._path)

    def open(self) -> Record:
        """The record with every hand in it. Seeing that marks an unfinished game as aided."""
        record = games.open_for_review(self._path)
        vars(self).pop("_record", None)  # So that it is read again, with the mark.
        return record

    def export(self) -> str:
        """Write a copy of the game, and tell where it went."""
        record = self.open()
        folder = data_folder() / "exports"
        with naming(folder):
            return _("Exported to {file}", file=shown_path(games.export_game(record, folder)))

    def delete(self) -> None:
        with naming(self._path):
            games.delete_game(self._path)


def history() -> list[StoredGame]:
    """All the stored games, newest first. Raises `Refusal`."""
    return list(map(StoredGame, games.stored_games()))


def history_heading(count: int) -> str:
    return ngettext("History: {n} game", "History: {n} games", count)


def _mark(record: Record) -> str:
    if record.counts_for_rating:
        return _("rated")
    return _("aided") if record.assisted else ""
