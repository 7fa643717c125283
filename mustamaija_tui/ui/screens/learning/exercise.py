"""A lesson or a puzzle: the table, with the coach's words beside it."""

from dataclasses import replace

from mustamaija_tui.coach.lessons import KEYS
from mustamaija_tui.engine.events import Events
from mustamaija_tui.table.commands import IN_PLAY
from mustamaija_tui.table.exercises import Exercise
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.panels import CoachPanel
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.table import BoardPage


class ExerciseScreen(BoardPage[str]):
    """After the last task it returns the exercise's closing words."""

    BINDINGS = bind("back settings")

    def __init__(self, exercise: Exercise) -> None:
        self._panel = CoachPanel()
        super().__init__(exercise, self._panel)
        self.exercise = exercise

    @property
    def snapshot(self) -> Snapshot:
        return replace(super().snapshot, losses=(), better=self.exercise.better)

    def label(self, command: str) -> str:
        return _("Back") if command == "menu" else super().label(command)

    def ready(self, command: str) -> bool:
        return command not in IN_PLAY or self.exercise.offers(command)

    def show(self, moved: Events = ()) -> None:
        if self.exercise.closing is not None:
            self.dismiss(self.exercise.closing)
            self.attempt(lambda: (game := self.exercise.sequel()) and self.app.play(*game))
            return
        self.exercise.keys = {command: self.app.key(command) for command in KEYS}
        super().show(moved)
        self._panel.face_up, self._panel.trump = self.exercise.face_up, self.exercise.view.trump
        self._panel.show(*self.exercise.coaching)

    def action_menu(self) -> None:
        self.dismiss()

    def action_back(self) -> None:
        """Picked cards go back first."""
        draft = self.exercise.draft
        if draft and draft.clear() != draft:
            self.board.action_clear()
        else:
            self.dismiss()
