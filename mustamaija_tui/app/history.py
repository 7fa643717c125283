"""The History: what is told of each stored game, and what can be done with it."""

from functools import cached_property
from pathlib import Path

from mustamaija_tui.storage import games
from mustamaija_tui.storage.file_faults import naming, shown_path
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import game_result
from mustamaija_tui.text.players import player_names
from mustamaija_tui.text.safe import printable


class StoredGame:
    """Its file is read only when something is asked, as a History may have thousands.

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
        return str(self._record) if isinstance(self._record, Refusal) else ""

    def summary(self) -> tuple[str, str, str, str]:
        """When, who, the result, and whether it was rated or aided."""
        record = self._record
        if isinstance(record, Refusal):
            return "", printable(self._path.name), _("cannot be read"), ""
        names = player_names(record.players)
        return (
            f"{record.started:%Y-%m-%d %H:%M}" if record.started else "",
            f"{_('Deal of the day')} ({names[0]})" if record.day else ", ".join(names),
            game_result(record.game, names),
            _("rated") if record.counts_for_rating else _("aided") * record.assisted,
        )

    def why_not(self, command: str) -> str:
        """Empty if the command is on offer. A damaged file can only be deleted."""
        record = self._record
        if isinstance(record, Refusal):
            return "" if command == "delete" else self.damage
        if command == "continue" and not record.goes_on:
            return _("The game is already over.")
        if command in ("review", "replay", "export") and not games.can_review(record):
            return _("A rated game can be reviewed and exported only when it is over.")
        return games.reason_to_keep(record) if command == "delete" else ""

    def resume(self) -> tuple[Record, games.Autosave]:
        return games.continue_game(self._path)

    def open(self) -> Record:
        """With every hand in it, which marks an unfinished game as aided."""
        record = games.open_for_review(self._path)
        vars(self).pop("_record", None)  # So that it is read again, with the mark.
        return record

    def export(self) -> str:
        """Tells where the copy went."""
        record = self.open()
        with naming(folder := data_folder() / "exports"):
            return _("Exported to {file}", file=shown_path(games.export_game(record, folder)))

    def delete(self) -> None:
        with naming(self._path):
            games.delete_game(self._path)


def history() -> list[StoredGame]:
    """Newest first. Raises `Refusal`."""
    return list(map(StoredGame, games.stored_games()))
