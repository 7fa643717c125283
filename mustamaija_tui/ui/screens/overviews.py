"""The log and the card memory in full, over a table that has too little room for them."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.panels import Log, Memory
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.page import Dialog


class LogDialog(Dialog[None]):
    BINDINGS = bind("log")
    DEFAULT_CLASSES = "large"
    DEFAULT_CSS = "LogDialog Log { height: auto; }"

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._snapshot = snapshot

    @property
    def heading(self) -> str:
        return _("Log")

    def content(self) -> ComposeResult:
        scroll = VerticalScroll(Log(self._snapshot, titled=False), id="lines")
        scroll.call_later(scroll.anchor)
        yield scroll

    def show(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        for log in self.query(Log):
            log.snapshot = snapshot
            log.repaint()
            log.refresh(layout=True)

    def action_log(self) -> None:
        self.dismiss()


class MemoryDialog(Dialog[None]):
    BINDINGS = bind("memory")
    DEFAULT_CSS = "MemoryDialog Memory { height: auto; }"

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._snapshot = snapshot

    @property
    def heading(self) -> str:
        return _("Card memory")

    def content(self) -> ComposeResult:
        yield Memory(self._snapshot)

    def show(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        for memory in self.query(Memory):
            memory.snapshot = snapshot
            memory.repaint()
            memory.refresh(layout=True)

    def action_memory(self) -> None:
        self.dismiss()
