"""A lesson or a puzzle: the table, with the coach's words beside it."""

from mustamaija_tui.engine.events import Events
from mustamaija_tui.sitting.news import Departed
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.panels import CoachPanel
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.screens.board_page import BoardPage
from mustamaija_tui.ui.table_keys import AT_THE_TABLE


class ExerciseScreen(BoardPage[str]):
    """The screen of a series of tasks. After the last, it returns the coach's closing remark."""

    BINDINGS = bind("back settings")

    def __init__(self, sitting: Sitting) -> None:
        self._panel = CoachPanel()
        super().__init__(sitting, self._panel)

    def label(self, command: str) -> str:
        return _("Back") if command == "menu" else super().label(command)

    def ready(self, command: str) -> bool:
        """Whether the command can be used now. Only a game's commands are ever unavailable."""
        return command not in AT_THE_TABLE or self.scene.allows(command)

    def show(self, moved: Events = ()) -> None:
        """Draw the board, and the coach's task and remark in the panel beside it."""
        super().show(moved)
        coaching = self.scene.coaching
        assert coaching
        self._panel.face_up = coaching.face_up
        self._panel.trump = self.position.view.trump
        self._panel.show(coaching.title, coaching.task, coaching.remark, coaching.warns)

    def depart(self, departure: Departed) -> None:
        """Close with the coach's closing remark, and open the next game or screen, if any."""
        self.dismiss(departure.parting_words)
        self.app.go_to(departure.destination)

    def action_menu(self) -> None:
        self.dismiss()

    def action_back(self) -> None:
        """Put the picked cards back in the hand. If none is picked, close the exercise."""
        draft = self.scene.draft
        if draft and (draft.cards or draft.aiming):
            self.board.action_press("clear")
        else:
            self.dismiss()
