"""The History's list. A file is read only when its row comes into sight."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from textual.content import Content

from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import player_names
from mustamaija_tui.text.results import game_result
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.widgets.controls import PointingList, columns
from mustamaija_tui.ui.widgets.lazy_row import LazyRow

_WIDTHS = (18, 27, 28)


def headings() -> Content:
    return columns((" " + _("When"), _("Who"), _("Result")), _WIDTHS)


class GameRow(LazyRow):
    def __init__(self, path: Path) -> None:
        super().__init__(lambda _width: columns(self._cells(), _WIDTHS))
        self.path = path

    @cached_property
    def record(self) -> Record | Refusal:
        try:
            return read_record(self.path)
        except Refusal as refusal:
            return refusal

    def _cells(self) -> tuple[str, str, str]:
        record = self.record
        if isinstance(record, Refusal):
            return "", printable(self.path.name), _("cannot be read")
        when = f" {record.started:%Y-%m-%d %H:%M}" if record.started else ""
        names = player_names(record.players)
        result = game_result(record.game, names)
        who = f"{_('Deal of the day')} ({names[0]})" if record.day else ", ".join(names)
        return when, who, "* " * record.assisted + result


class GameList(PointingList):
    def __init__(self, rows: Sequence[GameRow], cursor: int) -> None:
        super().__init__(*rows, id="games")
        self.highlighted = cursor
