"""Lessons, puzzles and the rules, in plain mode."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from mustamaija_tui.app.learning import (
    CourseList,
    ListedTask,
    Mark,
    OwnMistakes,
    PuzzleCollection,
    next_to_do,
)
from mustamaija_tui.coach.lessons import STRATEGY_COURSE, TUTORIAL_COURSE
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.plain import describe
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.exercise import PlainExercise
from mustamaija_tui.plain.progress import spoken_progress
from mustamaija_tui.plain.questions import ask_number, choose, pause
from mustamaija_tui.plain.routes import go_to
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.threads import off_thread

_LOOK_FOR_MORE = 0  # Typed in place of a puzzle's number.


async def do_exercise(console: Console, sitting: Sitting) -> None:
    """Run a series of lessons or puzzles, and then open the game or page that it leads to."""
    departure = await PlainExercise(console, sitting).sit()
    await go_to(console, departure.destination)


async def read_rules(console: Console) -> None:
    *general_rules, _house_rules = describe.rules(PRESETS["traditional"])
    console.say("", *general_rules)
    await pause(console)


async def take_tutorial(console: Console) -> None:
    await _take_course(console, CourseList(TUTORIAL_COURSE, console.settings))


async def take_strategy_lessons(console: Console) -> None:
    await _take_course(console, CourseList(STRATEGY_COURSE, console.settings))


async def _take_course(console: Console, course: CourseList) -> None:
    """Open a lesson of the course. A newcomer gets the first, and anyone else may choose."""
    lessons = course.tasks()
    index = next_to_do(lessons)
    if course.begun:
        labels = dict(enumerate(map(_lesson_label, lessons)))
        index = await choose(console, course.title, labels, index)
    await do_exercise(console, course.open(index))


def _lesson_label(lesson: ListedTask) -> str:
    return _("{lesson} (done)", lesson=lesson.name) if lesson.mark is Mark.DONE else lesson.name


async def solve_puzzles(console: Console) -> None:
    """Ask which puzzle to solve, and open it.

    Mistakes from games that are already analysed are listed at once. The player can ask to have
    more games analysed.
    """
    collection = PuzzleCollection(console.settings)
    own = OwnMistakes(console.settings)
    await _search(console, own.find_known)
    while True:
        puzzles = [*collection.tasks(), *own.tasks()]
        number = await _ask_which(console, puzzles, more_to_find=own.unstudied > 0)
        if number != _LOOK_FOR_MORE:
            break
        progress = spoken_progress(console, _("Reviewing the moves"))
        await _search(console, partial(own.study_latest, progress))
    # The player's own mistakes are numbered after the built-in collection.
    first_own = len(collection.tasks()) + 1
    sitting = collection.open(number - 1) if number < first_own else own.open(number - first_own)
    await do_exercise(console, sitting)


async def _search(console: Console, work: Callable[[], None]) -> None:
    """Run `work`, a search for the player's own mistakes, in a thread.

    A failure is only printed, because the built-in puzzles can still be solved.
    """
    try:
        await off_thread(work)
    except Refusal as refusal:
        console.say(str(refusal))


async def _ask_which(console: Console, puzzles: Sequence[ListedTask], more_to_find: bool) -> int:
    """Print how many puzzles of each kind are solved, and ask for a puzzle's number."""
    numbered = dict(enumerate(puzzles, 1))
    console.say("")
    for kind, group in groupby(numbered, lambda number: numbered[number].kind):
        numbers = list(group)
        done = sum(numbered[number].mark is Mark.DONE for number in numbers)
        message = _("Puzzles {first} to {last}, {grade}: {n} solved.")
        console.say(message.format(first=numbers[0], last=numbers[-1], grade=kind, n=done))
    if due := [str(number) for number, puzzle in numbered.items() if puzzle.mark is Mark.DUE]:
        console.say(_("Failed before, and due again: {numbers}.", numbers=", ".join(due)))
    if more_to_find:
        console.say(_("Type 0 to make puzzles of the mistakes in your latest games."))
    allowed = range(_LOOK_FOR_MORE if more_to_find else 1, len(puzzles) + 1)
    return await ask_number(console, _("Which puzzle?"), allowed, next_to_do(puzzles) + 1)
