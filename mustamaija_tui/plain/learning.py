"""Lessons and puzzles, in lines."""

from itertools import chain, groupby

from mustamaija_tui.app.exercises.lessons import take_lesson
from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.coach.lessons import Course, learned_lessons
from mustamaija_tui.coach.progress import GAMES_IN_FORM, own_puzzles
from mustamaija_tui.coach.puzzles import Puzzle, puzzles
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.exercise import PlainExercise
from mustamaija_tui.plain.questions import ask_number, choose
from mustamaija_tui.storage.games import Seating
from mustamaija_tui.storage.progress import read_solved
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.threads import off_thread


async def take_course(console: Console, course: Course) -> Seating | None:
    """Gives the game that the course leads to, if it does."""
    learned, lesson = learned_lessons().intersection(course.lessons), course.first_to_learn()
    if learned:  # A newcomer has nothing to choose.
        labels = {
            each: _("{lesson} (done)", lesson=each.heading()) if each in learned else each.heading()
            for each in course.lessons
        }
        lesson = await choose(console, course.name(), labels, lesson)
    departure = await PlainExercise(console, take_lesson(lesson)).sit()
    return departure.destination if isinstance(departure.destination, tuple) else None


async def solve_puzzles(console: Console) -> None:
    own: list[Puzzle] = []
    try:
        # A list that is read out cannot fill in later, so it waits for the newest games only.
        await off_thread(lambda: own.extend(chain.from_iterable(own_puzzles(GAMES_IN_FORM))))
    except Refusal as refusal:
        console.say(str(refusal))
    found, solved = dict(enumerate([*puzzles(), *own], 1)), read_solved()
    console.say("")
    for kind, group in groupby(found, lambda number: found[number].kind()):
        done = {number: found[number].id in solved.done for number in group}
        message = _("Puzzles {first} to {last}, {grade}: {n} solved.")
        console.say(
            message.format(first=min(done), last=max(done), grade=kind, n=sum(done.values()))
        )
    if due := [number for number in found if found[number].id in solved.due]:
        console.say(_("Failed before, and due again: {numbers}.", numbers=", ".join(map(str, due))))
    unsolved = next(iter(due or [n for n in found if found[n].id not in solved.done]), 1)
    index = await ask_number(console, _("Which puzzle?"), range(1, len(found) + 1), unsolved) - 1
    chosen = (puzzles(), index) if index < len(puzzles()) else (own, index - len(puzzles()))
    await PlainExercise(console, solve(*chosen)).sit()
