"""A question from another machine, which may take it back."""

from collections.abc import Callable

from mustamaija_tui.ui.dialogs.confirm import Confirm
from mustamaija_tui.ui.shell import Shell


class Question:
    def __init__(self, app: Shell) -> None:
        self._app = app
        self._dialog: Confirm | None = None

    @property
    def open(self) -> bool:
        return self._dialog in self._app.screen_stack

    def ask(self, words: Callable[[], str], answer: Callable[[bool], None]) -> None:
        self.withdraw()
        self._dialog = Confirm(words, letters=False)  # It may open while cards are being picked.
        self._app.push_screen(self._dialog, lambda agreed: answer(bool(agreed)))

    def withdraw(self) -> None:
        while self.open:
            self._app.pop_screen()
