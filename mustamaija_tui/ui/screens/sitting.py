"""What the screens of a `Sitting` share: following it, and putting its questions in a dialog."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from mustamaija_tui.sitting.questions import Question, Rest
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.updates import Update
from mustamaija_tui.ui.dialogs.confirm import Confirm
from mustamaija_tui.ui.page import Page

T = TypeVar("T")


class SittingPage(Page[T]):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        sitting.settings, sitting.change_settings = self.app.settings, self.app.change_settings
        self._asking: tuple[Question, Confirm] | None = None

    @property
    def heading(self) -> str:
        return self.sitting.heading

    @property
    def mid_game(self) -> bool:
        return self.sitting.mid_game

    @property
    def saved(self) -> bool:
        return isinstance(client := self.sitting.client, LocalClient) and client.in_history

    @property
    def leaving_question(self) -> str:
        return self.sitting.leaving_question

    def hear(self, update: Update) -> None:
        """It runs inside the change itself, so that no frame is drawn with the wrong hand."""
        raise NotImplementedError

    def follow(self, first: Update) -> None:
        """Call this once there are widgets to show the sitting."""
        self._hear(first)
        self.sitting.listen(self.while_open(self._hear))

    def act(self, deed: Callable[[], Rest]) -> None:
        """Say why if it is refused, and otherwise see it through."""
        self.attempt(lambda: (rest := deed()) and self.run_worker(rest, group="rest"))

    def _hear(self, update: Update) -> None:
        if self._asking and self._asking[0] is not self.sitting.question:
            while self._asking[1] in self.app.screen_stack:
                self.app.pop_screen()
            self._asking = None
        self.hear(update)
        if self.asks_questions and not self._asking and (question := self.sitting.question):
            # A question from elsewhere may open while cards are being picked by their letters.
            dialog = Confirm(question.words, self._answer, letters=not question.unbidden)
            self._asking = question, dialog
            self.app.push_screen(dialog)

    @property
    def asks_questions(self) -> bool:
        return True

    def _answer(self, yes: bool) -> None:
        self.act(partial(self.sitting.answer, yes))
