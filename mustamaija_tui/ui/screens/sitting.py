"""The base of the screens that show a `Sitting`: one player's stay at a table or in a lobby."""

from functools import partial
from typing import TypeVar

from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.news import Departed, News
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.ui.dialogs.confirm import Confirm
from mustamaija_tui.ui.page import Page

T = TypeVar("T")


class SittingPage(Page[T]):
    """A screen that draws a sitting. `scene` is the one that it last drew."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        sitting.adapt(Manner("keys", self.app.key), self.app)
        self.scene = sitting.scene
        self._question_dialog: Confirm | None = None
        self._question_number: int | None = None

    @property
    def heading(self) -> str:
        return self.scene.heading

    @property
    def stop(self) -> str:
        return self.scene.stop

    # The next three read a fresh scene, since the app also asks them of a covered screen, such as
    # the lobby under its table, whose own `scene` is out of date.

    @property
    def mid_game(self) -> bool:
        return self.sitting.scene.leaving.mid_game

    @property
    def saved(self) -> bool:
        return self.sitting.scene.leaving.in_history

    @property
    def leaving_question(self) -> str:
        return self.sitting.scene.leaving.question

    @property
    def asks_questions(self) -> bool:
        """Whether this screen, rather than another, opens the sitting's questions in a dialog."""
        return True

    def hear(self, news: News) -> None:
        """Draw the new `scene`.

        This is called as soon as the sitting changes, before Textual draws its next frame. So
        when players share the screen, the previous player's hand is never shown to the next.
        """
        raise NotImplementedError

    def depart(self, departure: Departed) -> None:
        """Close this screen, and go where the sitting sends the player."""
        self.app.close_above(self)
        self.dismiss()
        self.app.go_to(departure.destination)

    def follow(self, first: News) -> None:
        """Start listening to the sitting, after handling `first` as if it had just come."""
        self._hear(first)
        self.sitting.listen(self.while_open(self._hear))

    def act(self, action: Action) -> None:
        """Ask the sitting for something, and say why if it is refused."""
        self.attempt(partial(self.perform, action))

    def perform(self, action: Action) -> None:
        """Ask the sitting for something. Raises `Refusal` and `IllegalMove`.

        If part of the action takes time, the sitting returns that part, and a worker runs it.
        """
        if rest := self.sitting.act(action):
            self.run_worker(rest, group="rest")

    def settings_changed(self) -> None:
        self.scene = self.sitting.scene
        super().settings_changed()

    def _hear(self, news: News) -> None:
        """Handle news from the sitting: take its new scene, draw it, and update the question."""
        if isinstance(news, Departed):
            self.depart(news)
            return
        self.scene = self.sitting.scene
        self._close_outdated_question()
        self.hear(news)
        if self.asks_questions and not self._question_dialog:
            self._open_question()

    def _close_outdated_question(self) -> None:
        """Close the question's dialog, unless the sitting is still asking that same question."""
        question = self.scene.question
        if question and question.number == self._question_number:
            return
        while self._question_dialog in self.app.screen_stack:
            self.app.pop_screen()
        self._question_dialog = None

    def _open_question(self) -> None:
        """Open a yes-or-no dialog for the sitting's question, if it has one."""
        question = self.scene.question
        if not question:
            return

        def current_wording() -> str:
            # The sitting is asked anew, because the language may change while the dialog is open.
            return (self.sitting.scene.question or question).text

        self._question_number = question.number
        self._question_dialog = Confirm(
            current_wording,
            lambda yes: self.act(Action("yes" if yes else "no")),
            # Another player's question may open just as this one types a card's letter.
            # Such a question therefore cannot be answered with a letter key.
            letters=not question.unbidden,
        )
        self.app.push_screen(self._question_dialog)
