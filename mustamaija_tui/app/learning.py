"""The lists of lessons and of puzzles: how each is marked, and which comes next."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from mustamaija_tui.app.exercises.lessons import take_lesson
from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.coach.counting import known_hand, rivals
from mustamaija_tui.coach.lessons import Course, learned_lessons
from mustamaija_tui.coach.puzzles import Puzzle, puzzles
from mustamaija_tui.coach.studies import awaits_study, latest_games, own_puzzles, study_some
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.outcomes import Progress
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.storage.progress import Solved, read_solved
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.cards import card_list, suit_name
from mustamaija_tui.text.language import _


class Mark(IntEnum):
    """How far the player is with a lesson or a puzzle. The most pressing is the lowest."""

    DUE = 0  # It was failed on an earlier day.
    NEW = 1
    DONE = 2


class ListedTask(NamedTuple):
    """A lesson or a puzzle as its list shows it."""

    name: str
    mark: Mark
    kind: str = ""  # A puzzle's difficulty, or that it is from the player's own game.
    graded: bool = False  # Whether the kind is a difficulty.


def next_to_do(tasks: Sequence[ListedTask], start: int = 0) -> int:
    """The index of the task to do next: the first that is due, or else the first new one.

    The search begins at `start`, and wraps round to the top of the list.
    """
    indexes = list(range(len(tasks)))
    search_order = indexes[start:] + indexes[:start]
    # The most pressing mark is the lowest, and `min` gives the first of equals.
    return min(search_order, key=lambda index: tasks[index].mark, default=0)


class CourseList:
    """The lessons of one course."""

    def __init__(self, course: Course, settings: Settings) -> None:
        self._person = playing(settings)
        self._course = course

    @property
    def title(self) -> str:
        return self._course.name()

    @property
    def begun(self) -> bool:
        """Whether the player has done at least one lesson of the course."""
        return any(task.mark is Mark.DONE for task in self.tasks())

    def tasks(self) -> list[ListedTask]:
        learned = learned_lessons(self._person)
        return [
            ListedTask(lesson.heading(), Mark.DONE if lesson in learned else Mark.NEW)
            for lesson in self._course.lessons
        ]

    def preview(self, index: int) -> tuple[str, str]:
        """A title and a text that show what the lesson is about."""
        lesson = self._course.lessons[index]
        return lesson.heading(), lesson.instruction()

    def open(self, index: int) -> Sitting:
        """Start the lesson at this index."""
        return take_lesson(self._course.lessons[index])


class PuzzleCollection:
    """The puzzles that come with the game."""

    def __init__(self, settings: Settings) -> None:
        self._person = playing(settings)
        self._puzzles: Sequence[Puzzle] = puzzles()

    @property
    def title(self) -> str:
        return _("Endings to win")

    def tasks(self) -> list[ListedTask]:
        solved = read_solved(self._person)
        return [
            ListedTask(
                puzzle.theme.name(), _mark(puzzle, solved), puzzle.kind(), graded=bool(puzzle.grade)
            )
            for puzzle in self._puzzles
        ]

    def preview(self, index: int) -> tuple[str, str]:
        """A title and a text that show the puzzle's position."""
        puzzle = self._puzzles[index]
        view = puzzle.view
        told = []
        if puzzle.id in read_solved(self._person).due:
            told.append(_("You failed this one, so it is back."))
        told.append(_("You hold {cards}.", cards=card_list(view.hand)))
        if held := known_hand(view, rivals(view)[0]):
            told.append(_("Your opponent holds {cards}.", cards=card_list(held)))
        if view.table:
            told.append(_("Led: {cards}.", cards=card_list(view.table)))
        if view.trump:
            told.append(_("Trump is {suit}.", suit=suit_name(view.trump)))
        return puzzle.theme.name(), " ".join(told)

    def open(self, index: int) -> Sitting:
        """Start the puzzle at this index. The puzzles after it follow."""
        return solve(self._puzzles, index)


class OwnMistakes(PuzzleCollection):
    """The puzzles made from the player's own mistakes.

    The list is empty until `find_more`, `find_known` or `study_latest` is called. They read the
    History, so they are slow and can raise `Refusal`.
    """

    def __init__(self, settings: Settings) -> None:
        self._person = playing(settings)
        self._puzzles = []
        self._search: Iterator[list[Puzzle]] = own_puzzles(self._person)
        self.unstudied = 0  # How many recent games are still unanalysed. `find_known` counts them.

    @property
    def title(self) -> str:
        return _("From your own games")

    def find_more(self) -> bool:
        """Add the puzzles from the next game that has mistakes, and tell whether there was one.

        Games that have not been analysed yet are analysed on the way.
        """
        found = next(self._search, None)
        if found is None:
            return False
        self._puzzles = [*self._puzzles, *found]
        return True

    def find_known(self) -> None:
        """List the mistakes of the games that are already analysed, and count the other games."""
        puzzles_by_game = own_puzzles(self._person, most_studied=0)
        self._puzzles = list(chain.from_iterable(puzzles_by_game))
        self.unstudied = sum(awaits_study(game) for game in latest_games(self._person))

    def study_latest(self, progress: Progress) -> None:
        """Analyse a few more games, which takes seconds, and then list the mistakes again."""
        study_some([game for game in latest_games(self._person) if awaits_study(game)], progress)
        self.find_known()


TaskList = CourseList | PuzzleCollection


def _mark(puzzle: Puzzle, solved: Solved) -> Mark:
    if puzzle.id in solved.due:
        return Mark.DUE
    return Mark.DONE if puzzle.id in solved.done else Mark.NEW
