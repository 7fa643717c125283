"""The table with the coach's words beside it, for lessons and puzzles."""

from textual.app import ComposeResult

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.table import TableScreen
from mustamaija_tui.ui.widgets.painted import Painted
from mustamaija_tui.ui.widgets.story import wrapped


class Coach(Painted):
    ON_PANEL = True

    def paint(self, canvas: Canvas) -> None:
        assert isinstance(self.screen, CoachedTable)
        title, text, remark = self.screen.coaching
        margin, colours = 2 if canvas.width > 40 else 1, canvas.colours
        y = 1 if canvas.height > 16 else 0
        parts = (title, colours.accent, "bold"), (text, "", ""), (remark, colours.alert, "bold")
        for words, ink, style in parts:
            for line in wrapped(words, canvas.width - 2 * margin):
                canvas.prose(margin, y, line, ink, style)
                y += 1
            y += words != title or canvas.height > 16


class CoachedTable(TableScreen):
    """Nothing here is saved, so there is nothing to ask before quitting."""

    BINDINGS = bind("skip")
    DEFAULT_CLASSES = "coached"

    @property
    def coaching(self) -> tuple[str, str, str]:
        """A title, the task, and a remark on how it is going."""
        raise NotImplementedError

    @property
    def finished(self) -> bool:
        """Whether it is time for the next lesson or puzzle."""
        raise NotImplementedError

    @property
    def mid_game(self) -> bool:
        return False

    def side(self) -> ComposeResult:
        yield Coach()

    def offers(self, command: str) -> bool:
        if command == "send":
            return self.finished or self.draft is not None
        return command not in ("memory", "hint") and super().offers(command)

    def label(self, command: str) -> str:
        return _("Next") if command == "send" and self.finished else super().label(command)

    def action_hint(self) -> None:
        self.say(_("Hints are for real games. Here it is up to you."))

    def show_result(self) -> None:
        """The coach tells it."""

    def action_send(self) -> None:
        if not self.finished:
            super().action_send()
        elif not self.echo:  # Not before the coach's last words can have been read.
            self.action_skip()

    def action_skip(self) -> None:
        raise NotImplementedError
