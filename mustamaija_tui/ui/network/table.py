"""The table screen, with the little that other machines add to it."""

from textual import on

from mustamaija_tui.table.updates import Moved, Reset, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.screens.table import TableScreen

_SLOW_SECONDS = 0.5
# The empty title is for terminals that have no stack of titles to go back in.
_PUSH_TITLE, _POP_TITLE = "\x1b[22;2t\x1b]2;{}\x1b\\", "\x1b]2;\x1b\\\x1b[23;2t"


class NetworkTable(TableScreen):
    ASIDES = (*TableScreen.ASIDES, "step_out", "praise")

    _alerted = False
    _wait = ""

    def say(self, note: str) -> None:
        """No note hides a wait that tells the same and more."""
        super().say("" if note in self._wait else note)

    def hear(self, update: Update) -> None:
        before, self._wait = self._wait, self.sitting.wait
        if isinstance(update, Moved | Reset) or before not in ("", self._wait):
            self.say("")  # Others move unprompted, so no key clears what was last said.
        super().hear(update)
        if self._wait != before and self._result:
            self._result.say("")  # It shows the wait for the next game.
        self._alert(self.sitting.draft is not None and self.app.settings.turn_alert)

    def on_unmount(self) -> None:
        self._alert(False)

    @on(Board.MoveBuilt)
    def _mention_a_slow_network(self) -> None:
        self.set_timer(_SLOW_SECONDS, self.show_caption)

    def _alert(self, raised: bool) -> None:
        """A bell and a title, for a player who looks at another window while the others move."""
        if raised == self._alerted:
            return
        self._alerted = raised
        if raised:
            self.app.bell()
        if terminal := self.app._driver:  # Textual has no call that sets the window's title.
            title = _("Your turn – Mustamaija")
            title = title.replace("–", "-") if self.app.ascii_only else title
            terminal.write(_PUSH_TITLE.format(title) if raised else _POP_TITLE)
