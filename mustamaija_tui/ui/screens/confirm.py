"""A question with two answers, and a message with none."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.screens.scene import Dialog
from mustamaija_tui.ui.widgets.forms import ActionButton, Prose


class Confirm(Dialog):
    """Enter answers no, so that a slip of the finger does no harm."""

    AUTO_FOCUS = "#back"
    BINDINGS = [Binding("y,k", "yes", show=False), Binding("n,e", "back", show=False)]

    def __init__(
        self,
        question: Callable[[], str],
        agreed: Callable[[], object],
        *,
        declined: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__()
        self._question, self._agreed, self._declined = question, agreed, declined

    def content(self) -> ComposeResult:
        yield Prose(self._question, "heading")
        with Horizontal(classes="buttons"):
            yield ActionButton("yes", lambda: _("Yes (y)"))
            yield ActionButton("back", lambda: _("No (n)"))

    def action_yes(self) -> None:
        self.dismiss()
        self._agreed()

    def action_back(self) -> None:
        self.dismiss()
        self._declined()


class ConfirmQuit(Confirm):
    """Enter answers yes, as every move has been saved."""

    AUTO_FOCUS = "#yes"

    def __init__(self, mid_game: bool) -> None:
        question = N_("Quit in the middle of the game?") if mid_game else N_("Quit Mustamaija?")
        super().__init__(lambda: _(question), lambda: self.app.exit())


class Announcement(Dialog):
    """A message too long or too weighty for the status line."""

    def __init__(self, message: str) -> None:
        super().__init__()
        self._message = message

    def content(self) -> ComposeResult:
        yield Prose(lambda: self._message)
        with Horizontal(classes="buttons"):
            yield ActionButton("back")
