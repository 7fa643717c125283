"""A question with two answers, and a message with none."""

from collections.abc import Callable

from textual import events
from textual.app import App, ComposeResult
from textual.containers import HorizontalGroup

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose


class Confirm(Dialog[bool]):
    """A question to answer yes or no.

    `question` is a function, so that its words follow a change of language. `answered` is called
    with the answer. Enter answers no, unless `enter_agrees`. With `letters`, keys such as y and n
    answer too.
    """

    def __init__(
        self,
        question: Callable[[], str],
        answered: Callable[[bool], object] = lambda _yes: None,
        enter_agrees: bool = False,
        letters: bool = True,
    ) -> None:
        super().__init__()
        self._question = question
        self._answered = answered
        self._enter_agrees = enter_agrees
        self._letters = letters

    def content(self) -> ComposeResult:
        yield Prose(self._question(), "heading")
        with HorizontalGroup(classes="buttons"):
            yield ActionButton(_("Yes (y)") if self._letters else _("Yes"), "yes")
            yield ActionButton(_("No (n)") if self._letters else _("No"), "back")

    def on_mount(self) -> None:
        self.set_focus(self.query_one("#yes" if self._enter_agrees else "#back"))

    def on_key(self, event: events.Key) -> None:
        """Take a button's letter as the answer. English y/n and Finnish k/e always work."""
        if not self._letters:
            return
        if event.key in ("y", "k", _letter_in(_("Yes (y)"))):
            self._answer(True)
        elif event.key in ("n", "e", _letter_in(_("No (n)"))):
            self._answer(False)

    def action_yes(self) -> None:
        self._answer(True)

    def action_back(self) -> None:
        self._answer(False)

    def _answer(self, yes: bool) -> None:
        """Close the dialog, and call the `answered` callback.

        Textual's own result callback is not used, because it is lost if the screen that opened the
        dialog has closed in the meantime.
        """
        if self.is_active:
            self.dismiss(yes)
            self._answered(yes)


class Announcement(Dialog[None]):
    """A dialog with a message that is too long or too important for a one-line note."""

    def __init__(self, message: str) -> None:
        super().__init__()
        self._message = message

    def content(self) -> ComposeResult:
        yield Prose(self._message)
        yield HorizontalGroup(self.button("back"), classes="buttons")


def ask(app: App[None], question: Callable[[], str], agreed: Callable[[], object]) -> None:
    """Ask a question, and call `agreed` if the answer is yes."""

    def answered(yes: bool) -> None:
        if yes:
            agreed()

    app.push_screen(Confirm(question, answered))


def _letter_in(label: str) -> str:
    """The letter in a label such as "Yes (y)"."""
    return label.rpartition("(")[2].removesuffix(")")
