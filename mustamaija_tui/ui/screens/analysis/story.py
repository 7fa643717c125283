"""A game's story: its turning points, one at a time.

Each point is first put to the player as a question, and then the coach's answer is shown. The
analysis board, with all the moves, opens from here.
"""

from functools import partial

from textual import work
from textual.app import ComposeResult

from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.app.review import Review
from mustamaija_tui.app.story import Story
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.text.language import _
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.board.panels import CoachPanel
from mustamaija_tui.ui.board.prompt import Button
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.analysis.chart import ChanceChart
from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen
from mustamaija_tui.ui.screens.analysis.signs import short
from mustamaija_tui.ui.screens.exercise import ExerciseScreen

_MOST_ON_A_LOW_SCREEN = 300  # How many letters fit beside the table at 80x24.


class StoryScreen(Page[None]):
    """The table at a turning point, with the coach's words and the chart beside it."""

    CSS_PATH = "analysis.tcss"
    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = AnalysisScreen.VERTICAL_BREAKPOINTS
    BINDINGS = [
        *bind("back all_moves later viewpoint", footer=True),
        *bind("read_on earlier retry solution settings menu"),
    ]

    def __init__(self, story: Story) -> None:
        super().__init__()
        self._story = story
        self._panel = CoachPanel()
        self._charts = ChanceChart(story.review, "beside"), ChanceChart(story.review, "below")
        self._board = Board(self.app, self._panel, self._charts[0])
        self._board.can_focus = False

    @property
    def heading(self) -> str:
        return _("The story of the game")

    @property
    def rules(self) -> Rules:
        return self._story.review.record.game.rules

    def content(self) -> ComposeResult:
        yield self._board
        yield self._charts[1]

    def other_keys(self) -> list[tuple[str, str]]:
        return []

    def label(self, command: str) -> str:
        story = self._story
        match command:
            case "read_on" if story.is_told:
                return _("Summing up")
            case "read_on" if not story.is_answered:
                return _("Show the answer")
            case "later":
                return _("Next moment")
            case "solution":
                return _("Show the line")
            case "viewpoint":
                return _("View: {name}", name=short(story.review.names[story.review.subject]))
        return super().label(command)

    def ready(self, command: str) -> bool:
        story = self._story
        match command:
            case "read_on":
                return story.is_ready
            case "retry":
                return story.point is not None
            case "earlier" | "later":
                return story.is_ready and len(story.points) > 1
            case "solution":
                return story.is_answered and bool(story.review.lines())
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer to change the point of view only if several people played in the game."""
        if action == "viewpoint":
            return len(self._story.review.record.people) > 1
        return super().check_action(action, parameters)

    def say(self, note: str) -> None:
        self.note = note
        self._board.say(note)

    def settings_changed(self) -> None:
        self._show()

    def on_mount(self) -> None:
        self.app.input_signal.subscribe(self, self._board.interrupt, immediate=True)
        self._show()
        self._prepare()

    def action_back(self) -> None:
        self.dismiss()

    def action_read_on(self) -> None:
        """Show the answer, or else the next turning point. After the last, open the summing up."""
        if not self.ready("read_on"):
            return
        if self._story.is_told:
            self.action_jump(self._story.review.length + 1)
        else:
            self._story.go_on()
            self._show()

    def action_earlier(self) -> None:
        self._story.step(-1)
        self._show()

    def action_later(self) -> None:
        self._story.step(1)
        self._show()

    def action_retry(self) -> None:
        """Let the player try the turning point as a puzzle."""
        if self.ready("retry"):
            self.app.push_screen(ExerciseScreen(solve([self._story.puzzle()])), self._after_try)

    def action_solution(self) -> None:
        """Open the analysis board, playing out what follows the played and the better move."""
        if self.ready("solution"):
            review = self._story.board()
            review.frame = 0  # Start at the first position of those continuations.
            self._open_board(review)

    def action_all_moves(self) -> None:
        """Open the analysis board. It opens at the deal if it would give an answer away."""
        self.action_jump(self._story.review.move if self._story.is_answered else 0)

    def action_jump(self, move: int) -> None:
        """Open the analysis board at the move with this number."""
        review = self._story.board()
        review.go_to(move)
        self._open_board(review)

    def action_viewpoint(self) -> None:
        """Switch to the story of the next person who played in the game."""
        self.app.switch_screen(StoryScreen(self._story.for_next_person()))

    def _open_board(self, review: Review) -> None:
        self.app.push_screen(AnalysisScreen(review.record, begun=review))

    def _after_try(self, parting_words: str | None) -> None:
        """Show the answer after a puzzle. There are no `parting_words` if the player gave it up."""
        if parting_words:
            self._story.show_answer()
            self._show()

    def _show(self) -> None:
        """Redraw the table, the charts and the coach's words for the story's present stage."""
        story = self._story
        self.set_class(story.is_answered, "answered")
        self._board.show(story.position())
        if not story.is_ready:
            self._board.caption(_("Thinking…"))
        elif not story.point:
            self._panel.show(_("The coach"), " ".join(story.opening()))
            self._caption(_("The end"), "", "read_on")
        elif not story.is_answered:
            self._panel.show(_("The coach"), " ".join(story.opening()))
            self._caption(story.heading(), story.question(), "retry", "read_on")
        else:
            self._show_answer()
        for chart in self._charts:
            chart.catch_up()
            chart.repaint()
        self.refresh_commands()

    def _show_answer(self) -> None:
        """Caption the table with the right move, and put its evidence in the coach's panel."""
        story = self._story
        assert story.point
        evidence = story.evidence()
        if len(" ".join(evidence)) > _MOST_ON_A_LOW_SCREEN and self.has_class("-short"):
            evidence = evidence[-1:]  # Drop the chances, which the question has already given.
        self._panel.show("", " ".join(evidence))
        words = story.answer()
        if not self._board.has_room_for(words):  # The move itself is drawn on the table anyway.
            words = story.point.why.sentence()
        commands = ["solution", "read_on"] if self.ready("solution") else ["read_on"]
        self._caption(story.heading(), words, *commands)

    def _caption(self, title: str, words: str, *commands: str) -> None:
        """Caption the table, with a button for each of the `commands`."""
        buttons = [
            Button(f"screen.{name}", self.app.key(name), self.label(name), main=name == "read_on")
            for name in commands
        ]
        self._board.caption(title, words, buttons)

    @work
    async def _prepare(self) -> None:
        """Judge the player's moves, and show the first turning point.

        The slow search for example deals comes after that, so that the player need not wait for it.
        """
        review = self._story.review
        # One move is judged at a time, so that leaving the screen ends the work.
        for index, step in enumerate(review.record.game.steps):
            if step.turn.seat == review.subject:
                await off_thread(partial(review.analysis.judge, index))
        self._story.find_points()
        self._show()
        await off_thread(self._story.illustrate)
        self._show()
