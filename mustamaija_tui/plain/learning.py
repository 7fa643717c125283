"""Lessons and puzzles, in lines."""

from itertools import chain, groupby

from mustamaija_tui.app.exercises import Coaching, Exercise, Lessons, Puzzles
from mustamaija_tui.coach.lessons import Course, learned_lessons
from mustamaija_tui.coach.progress import GAMES_IN_FORM, own_puzzles
from mustamaija_tui.coach.puzzles import Puzzle, puzzles
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Vocabulary
from mustamaija_tui.plain.game import PlainTable
from mustamaija_tui.plain.questions import ask_number, choose
from mustamaija_tui.storage.games import Seating
from mustamaija_tui.storage.progress import read_solved
from mustamaija_tui.table.updates import Reset, Update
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
    await PlainExercise(console, lessons := Lessons(lesson)).sit()
    return lessons.sequel()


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
    await PlainExercise(console, Puzzles(*chosen)).sit()


class PlainExercise(PlainTable):
    """It reads out each part of the coach's words when that part changes."""

    def __init__(self, console: Console, exercise: Exercise) -> None:
        super().__init__(console, exercise)
        self._exercise = exercise
        self._told: Coaching | None = None
        self._explained: set[str] = set()

    def hear(self, update: Update) -> None:
        if update == Reset("deal"):
            self.scene_told, self.turn_told, self._told = False, False, None
        elif update == Reset():  # A try has been judged, and the position is as it was.
            self._told = self._told and self._told._replace(remark="")
        else:
            super().hear(update)
        if (closing := self._exercise.closing) is not None:
            self.say(*filter(None, [closing]))
            self.finish()
        self.changed.set()

    async def announce(self) -> None:
        if not self._told:
            self.say("", f"{self._exercise.heading}.")
        await super().announce()
        if self._exercise.draft or self._may_go_on:
            self._tell_what_is_new()

    def welcome(self) -> None:
        """The coach's words are the welcome."""

    async def announce_end(self) -> None:
        """The coach's words tell how it ended."""

    def tell_advice(self) -> None:
        self.say(*filter(None, [self._exercise.coaching.remark]))
        self._told = self._exercise.coaching if self._exercise.draft else self._told

    def prompt(self) -> str | None:
        return _("Press Enter to go on:") if self._may_go_on else super().prompt()

    def words(self) -> Vocabulary:
        known = super().words()
        for word in (words.LAST, words.SCORE, words.REVIEW):
            known.pop(word, None)
        return known | {words.TASK: lambda: self.say(self._exercise.coaching.task)}

    async def obey(self, line: str) -> None:
        if not self._may_go_on:
            await super().obey(line)
        elif not line:
            await self.do("skip")

    @property
    def _may_go_on(self) -> bool:
        return self._exercise.finished or self._exercise.over

    def _tell_what_is_new(self) -> None:
        coaching, told = self._exercise.coaching, self._told or Coaching("", "")
        title = [f"{coaching.title.rstrip('!')}."] * (coaching.title != told.title)
        rest = (new for new, old in zip(coaching[1:3], told[1:3], strict=True) if new != old)
        self.say(*title, *filter(None, map(str, rest)))
        self._told = coaching
        if isinstance(self._exercise, Lessons) and self._exercise.draft:
            how = {describe.how_to_move(self._exercise.view.phase == "lead")} - self._explained
            self._explained |= how
            self.say(*how)
