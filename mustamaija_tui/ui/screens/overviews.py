"""The log and the card memory in full, over a table that has too little room for them."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from mustamaija_tui.sitting.position import Position
from mustamaija_tui.text.language import N_
from mustamaija_tui.ui.board.panels import Log, Memory
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Dialog


class PanelDialog(Dialog[None]):
    """A dialog that shows one panel and keeps it up to date. Its opening key also closes it."""

    DEFAULT_CSS = "PanelDialog Log, PanelDialog Memory { height: auto; }"

    def __init__(self, position: Position) -> None:
        super().__init__()
        self._position = position

    def show(self, position: Position) -> None:
        self._position = position
        for panel in (*self.query(Log), *self.query(Memory)):
            panel.position = position
            panel.repaint()
            panel.refresh(layout=True)


class LogDialog(PanelDialog):
    HEADING = N_("Log")
    BINDINGS = bind("log", action="back")
    DEFAULT_CLASSES = "large"

    def content(self) -> ComposeResult:
        scroll = VerticalScroll(Log(self._position, titled=False), id="lines")
        scroll.call_later(scroll.anchor)  # Keep the newest lines, at the bottom, in view.
        yield scroll


class MemoryDialog(PanelDialog):
    HEADING = N_("Card memory")
    BINDINGS = bind("memory", action="back")

    def content(self) -> ComposeResult:
        yield Memory(self._position)
