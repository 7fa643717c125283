"""Card memory in full, for terminals with no room for the panel."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult

from mustamaija_tui.text.language import N_
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.scene import Dialog
from mustamaija_tui.ui.widgets.memory import Memory

if TYPE_CHECKING:
    from mustamaija_tui.ui.screens.table import TableScreen


class MemoryDialog(Dialog):
    BINDINGS = bind("memory")
    HEADING = N_("Card memory")

    def __init__(self, table: "TableScreen") -> None:
        super().__init__()
        self._view, self._names = table.view, table.names

    def content(self) -> ComposeResult:
        yield Memory(lambda: self._view, lambda: self._names)

    def action_memory(self) -> None:
        self.action_back()
