"""A question with two answers, and a message with none."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.screens.scene import Dialog
from mustamaija_tui.ui.widgets.forms import ActionButton, Prose


class Confirm(Dialog):
    """Enter answers no unless agreeing is `safe`, so that a slip of the finger does no harm."""

    BINDINGS = [Binding("y,k", "yes", show=False), Binding("n,e", "back", show=False)]

    def __init__(
        self,
        question: Callable[[], str],
        agreed: Callable[[], object],
        *,
        declined: Callable[[], object] = lambda: None,
        safe: bool = False,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._question, self._agreed, self._declined, self._safe = question, agreed, declined, safe

    def content(self) -> ComposeResult:
        yield Prose(self._question, "heading")
        with Horizontal(classes="buttons"):
            yield ActionButton("yes", lambda: _("Yes (y)"))
            yield ActionButton("back", lambda: _("No (n)"))

    def on_mount(self) -> None:
        self.set_focus(self.query_one("#yes" if self._safe else "#back", ActionButton))

    def action_yes(self) -> None:
        self.dismiss()
        self._agreed()

    def action_back(self) -> None:
        self.dismiss()
        self._declined()


class Announcement(Dialog):
    """A message too long or too weighty for the status line."""

    def __init__(self, message: str) -> None:
        super().__init__()
        self._message = message

    def content(self) -> ComposeResult:
        yield Prose(lambda: self._message)
        with Horizontal(classes="buttons"):
            yield ActionButton("back")
