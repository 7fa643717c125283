"""The lessons in order, and how far the player has come."""

from dataclasses import dataclass

from mustamaija_tui.coach.lesson import Lesson
from mustamaija_tui.coach.strategy import STRATEGY
from mustamaija_tui.coach.tutorial import TUTORIAL
from mustamaija_tui.storage.progress import mark_solved, solved_puzzles
from mustamaija_tui.text.language import N_, _


@dataclass(frozen=True, slots=True)
class Course:
    title: str
    lessons: tuple[Lesson, ...]

    def name(self) -> str:
        return _(self.title)

    def heading(self, lesson: Lesson) -> str:
        number = self.lessons.index(lesson) + 1
        return _("Lesson {n} of {total}", n=number, total=len(self.lessons))

    def after(self, lesson: Lesson) -> Lesson | None:
        return next(iter(self.lessons[self.lessons.index(lesson) + 1 :]), None)

    def first_to_learn(self) -> Lesson:
        """The first that is not yet learned, or the very first."""
        learned = learned_lessons()
        return next((each for each in self.lessons if each not in learned), self.lessons[0])


TUTORIAL_COURSE = Course(N_("Tutorial"), TUTORIAL)
STRATEGY_COURSE = Course(N_("Strategy"), STRATEGY)
COURSES = (TUTORIAL_COURSE, STRATEGY_COURSE)


def learned_lessons() -> frozenset[Lesson]:
    solved = solved_puzzles()
    return frozenset(each for each in (*TUTORIAL, *STRATEGY) if _key(each) in solved)


def mark_learned(lesson: Lesson) -> None:
    """Raises `Refusal`."""
    mark_solved(_key(lesson))


def _key(lesson: Lesson) -> str:
    return f"lesson-{lesson.id}"
