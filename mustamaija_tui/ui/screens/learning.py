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

from mustamaija_tui.app.exercises.lessons import take_lesson
from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.coach.counting import known_hand, rivals
from mustamaija_tui.coach.lessons import COURSES, TUTORIAL_COURSE, learned_lessons
from mustamaija_tui.coach.progress import own_puzzles
from mustamaija_tui.coach.puzzles import Puzzle, puzzles
from mustamaija_tui.storage.progress import read_solved
from mustamaija_tui.text.cards import card_list, suit_name
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.board.panels import CoachPanel
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.exercise import ExerciseScreen
from mustamaija_tui.ui.widgets.controls import FocusList, Prose
from mustamaija_tui.ui.widgets.frame import NoteLine

DONE, DUE, NEW = "✓", "!", "·"
Rows = Sequence[tuple[str, str]]  # What each is called, and its mark.


class Checklist(FocusList):
    BINDINGS = [Binding("space", "select", show=False)]

    _progress = (-1, -1)

    def show(self, title: str, rows: Rows) -> None:
        """When more has been done, the cursor goes on to what is due, or else to what is new."""
        cursor, counts = self.highlighted or 0, Counter(mark for _name, mark in rows)
        progress = counts[DONE], counts[DUE]
        self.border_title = title
        self.border_subtitle = f"✓ {counts[DONE]}/{len(rows)}" if rows else ""
        self.set_options(
            Option(Content(f" {mark} {number:>2}  {name}"))
            for number, (name, mark) in enumerate(rows, 1)
        )
        if progress != self._progress:
            onwards = (*range(cursor, len(rows)), *range(cursor))
            cursor = min(onwards, key=lambda row: (DUE, NEW, DONE).index(rows[row][1]), default=0)
        self._progress, self.highlighted, self.display = progress, cursor, bool(rows)


class ListsPage(Page[None]):
    """Two lists side by side, and a look at the row that is pointed at."""

    HEADING = N_("Lessons")
    CSS_PATH = "learning.tcss"
    BINDINGS = [
        *bind("menu"),
        *bind("back", footer=True),
        Binding("left,right", "app.focus_next", show=False, priority=True),
    ]

    def __init__(self, first: int = 1) -> None:
        super().__init__()
        self.lists = Checklist(), Checklist()
        self.stand_in = Prose(id="stand-in")  # For the second list, while that is empty.
        self.stand_in.display = False
        self._first, self._preview = first, CoachPanel()

    def fill(self) -> None:
        raise NotImplementedError

    def preview(self, side: int, row: int) -> tuple[str, str]:
        """A title and a text."""
        raise NotImplementedError

    def open(self, side: int, row: int) -> None:
        raise NotImplementedError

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
        self.settings_changed()

    @on(OptionList.OptionHighlighted)
    @on(DescendantFocus)
    def _show_preview(self) -> None:
        for side, each in enumerate(self.lists):
            if each is self.focused and each.highlighted is not None:
                self._preview.show(*self.preview(side, each.highlighted))

    @on(OptionList.OptionSelected)
    def _open_chosen(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.open(self.lists.index(event.option_list), event.option_index)


class LessonList(ListsPage):
    def fill(self) -> None:
        learned = learned_lessons()
        for checklist, course in zip(self.lists, COURSES, strict=True):
            rows = [(each.heading(), DONE if each in learned else NEW) for each in course.lessons]
            checklist.show(course.name(), rows)

    def preview(self, side: int, row: int) -> tuple[str, str]:
        lesson = COURSES[side].lessons[row]
        return lesson.heading(), lesson.instruction()

    def open(self, side: int, row: int) -> None:
        self.app.push_screen(ExerciseScreen(take_lesson(COURSES[side].lessons[row])))


def tutorial_screen() -> LessonList | ExerciseScreen:
    """A newcomer has nothing to choose, and goes straight to the first lesson."""
    if learned_lessons():
        return LessonList(COURSES.index(TUTORIAL_COURSE))
    return ExerciseScreen(take_lesson(TUTORIAL_COURSE.lessons[0]))


class PuzzleList(ListsPage):
    HEADING = N_("Puzzles")

    def __init__(self) -> None:
        super().__init__(first=0)
        self._puzzles: list[Sequence[Puzzle]] = [puzzles(), ()]  # The collection, and one's own.
        self._reading = True

    def fill(self) -> None:
        solved = read_solved()
        marks = dict.fromkeys(solved.done, DONE) | dict.fromkeys(solved.due, DUE)
        titles = _("Endings to win"), _("From your own games")
        for checklist, title, listed in zip(self.lists, titles, self._puzzles, strict=True):
            names = (f"{it.kind():12}" * bool(it.grade) + it.theme.name() for it in listed)
            rows = [(name, marks.get(it.id, NEW)) for name, it in zip(names, listed, strict=True)]
            checklist.show(title, rows)
        aside = _("The clear mistakes in your games come back here as exercises.")
        self.stand_in.update(_("Reading the games…") if self._reading else aside)
        self.stand_in.border_title = self.lists[1].border_title
        self.stand_in.display = not self._puzzles[1]

    def preview(self, side: int, row: int) -> tuple[str, str]:
        chosen = self._puzzles[side][row]
        view, held = chosen.view, known_hand(chosen.view, rivals(chosen.view)[0])
        told = [
            _("You failed this one, so it is back.") * (chosen.id in read_solved().due),
            _("You hold {cards}.", cards=card_list(view.hand)),
            _("Your opponent holds {cards}.", cards=card_list(held)) if held else "",
            _("Led: {cards}.", cards=card_list(view.table)) if view.table else "",
            _("Trump is {suit}.", suit=suit_name(view.trump)) if view.trump else "",
        ]
        return chosen.theme.name(), " ".join(filter(None, told))

    def open(self, side: int, row: int) -> None:
        self.app.push_screen(ExerciseScreen(solve(self._puzzles[side], row)))

    def on_mount(self) -> None:
        self._find_own()

    @work
    async def _find_own(self) -> None:
        """The list grows as the games are studied, one at a time."""
        games = own_puzzles()
        try:
            while (found := await off_thread(lambda: next(games, None))) is not None:
                self._puzzles[1] = [*self._puzzles[1], *found]
                self.fill()
        except Refusal as refusal:
            self.say(str(refusal))
        self._reading = False
        self.fill()
