"""The lists of lessons and of puzzles."""

from collections import Counter
from collections.abc import Sequence

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import DescendantFocus
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from mustamaija_tui.app.learning import (
    CourseList,
    ListedTask,
    Mark,
    OwnMistakes,
    PuzzleCollection,
    TaskList,
    next_to_do,
)
from mustamaija_tui.coach.lessons import (
    COURSES,
    STRATEGY_COURSE,
    TUTORIAL_COURSE,
    Course,
)
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.board.panels import CoachPanel
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.exercise import ExerciseScreen
from mustamaija_tui.ui.widgets.controls import FocusList, Prose
from mustamaija_tui.ui.widgets.frame import NoteLine

_SIGNS = {Mark.DONE: "✓", Mark.DUE: "!", Mark.NEW: "·"}
_KIND_WIDTH = 12


class Checklist(FocusList):
    """A list of lessons or puzzles, each marked as done, due again or new."""

    BINDINGS = [Binding("space", "select", show=False)]

    _progress: tuple[int, int] | None = None  # How many were done and due when last shown.

    def show(self, title: str, tasks: Sequence[ListedTask]) -> None:
        """Show the tasks. If the progress has changed, move the cursor to the next task to do."""
        cursor = self.highlighted or 0
        counts = Counter(task.mark for task in tasks)
        progress = counts[Mark.DONE], counts[Mark.DUE]
        self.border_title = title
        self.border_subtitle = f"✓ {counts[Mark.DONE]}/{len(tasks)}" if tasks else ""
        self.set_options(_option(number, task) for number, task in enumerate(tasks, 1))
        self.highlighted = cursor if progress == self._progress else next_to_do(tasks, cursor)
        self._progress = progress
        self.display = bool(tasks)


def _option(number: int, task: ListedTask) -> Option:
    """A task's row: its mark, its number, its difficulty if it has one, and its name."""
    kind = task.kind.ljust(_KIND_WIDTH) if task.graded else ""
    return Option(Content(f" {_SIGNS[task.mark]} {number:>2}  {kind}{task.name}"))


class ListsPage(Page[None]):
    """Two lists of tasks side by side, and a preview of the highlighted task."""

    HEADING = N_("Lessons")
    CSS_PATH = "learning.tcss"
    BINDINGS = [
        *bind("menu"),
        *bind("back", footer=True),
        Binding("left,right", "app.focus_next", show=False, priority=True),
    ]

    def __init__(self, models: Sequence[TaskList], first: int) -> None:
        super().__init__()
        self.lists = Checklist(), Checklist()
        self.stand_in = Prose(id="stand-in")  # Shown in place of an empty second list.
        self.stand_in.display = False
        self._models = models
        self._first = first  # The index of the list that has the focus at first.
        self._preview = CoachPanel()

    def fill(self) -> None:
        """Show the current tasks in both lists."""
        for checklist, model in zip(self.lists, self._models, strict=True):
            checklist.show(model.title, model.tasks())

    def content(self) -> ComposeResult:
        with Vertical(id="lists"):
            with Horizontal():
                yield from self.lists
                yield self.stand_in
            yield self._preview
        yield NoteLine()

    def settings_changed(self) -> None:
        self.fill()
        self.refresh_commands()

    def on_mount(self) -> None:
        self.fill()
        self.set_focus(self.lists[self._first])

    def on_screen_resume(self) -> None:
        """Refresh the lists, since the player may have just finished a task."""
        self.settings_changed()

    @on(OptionList.OptionHighlighted)
    @on(DescendantFocus)
    def _show_preview(self) -> None:
        for checklist, model in zip(self.lists, self._models, strict=True):
            if checklist is self.focused and checklist.highlighted is not None:
                self._preview.show(*model.preview(checklist.highlighted))

    @on(OptionList.OptionSelected)
    def _open_chosen(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            model = self._models[self.lists.index(event.option_list)]
            self.app.push_screen(ExerciseScreen(model.open(event.option_index)))


class LessonList(ListsPage):
    """The lessons of both courses. The cursor starts in the course `first`."""

    def __init__(self, first: Course = STRATEGY_COURSE) -> None:
        courses = [CourseList(course, self.app.settings) for course in COURSES]
        super().__init__(courses, COURSES.index(first))


def tutorial_screen() -> LessonList | ExerciseScreen:
    """The list of lessons, or for a newcomer the first lesson itself."""
    lessons = LessonList(TUTORIAL_COURSE)
    tutorial = CourseList(TUTORIAL_COURSE, lessons.app.settings)
    if tutorial.begun:
        return lessons
    return ExerciseScreen(tutorial.open(0))


class PuzzleList(ListsPage):
    """The built-in puzzles, beside those made from the player's own mistakes."""

    HEADING = N_("Puzzles")

    def __init__(self) -> None:
        self._own = OwnMistakes(self.app.settings)
        self._reading = True
        super().__init__([PuzzleCollection(self.app.settings), self._own], first=0)

    def fill(self) -> None:
        """Show both lists. While the second is empty, a text stands in its place."""
        super().fill()
        aside = _("The clear mistakes in your games come back here as exercises.")
        self.stand_in.update(_("Reading the games…") if self._reading else aside)
        self.stand_in.border_title = self._own.title
        self.stand_in.display = not self.lists[1].display

    def on_mount(self) -> None:
        self._find_own_mistakes()

    @work
    async def _find_own_mistakes(self) -> None:
        """Analyse the player's games one at a time, and add their mistakes to the second list."""
        try:
            while await off_thread(self._own.find_more):
                self.fill()
        except Refusal as refusal:
            self.say(str(refusal))
        self._reading = False
        self.fill()
