import pytest

from mustamaija_tui.app.learning import CourseList, ListedTask, Mark, next_to_do
from mustamaija_tui.coach.lessons import STRATEGY_COURSE, mark_learned
from mustamaija_tui.storage.settings import Settings
from tests.people import called

MARKS = {"!": Mark.DUE, ".": Mark.NEW, "x": Mark.DONE}


@pytest.mark.parametrize(
    ("marks", "start", "expected"),
    [("x..", 0, 1), ("x.!", 0, 2), (".x.", 1, 2), (".xx", 1, 0), ("xxx", 1, 1), ("", 0, 0)],
)
def test_what_is_due_comes_next_and_then_what_is_new(marks, start, expected):
    assert next_to_do([ListedTask("", MARKS[mark]) for mark in marks], start) == expected


def test_a_course_goes_on_from_the_first_lesson_not_learned():
    course = CourseList(STRATEGY_COURSE, Settings())
    assert not course.begun
    mark_learned(called(), STRATEGY_COURSE.lessons[0])
    mark_learned(called(), STRATEGY_COURSE.lessons[2])
    assert course.begun
    assert next_to_do(course.tasks()) == 1
