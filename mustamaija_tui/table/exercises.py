"""Lessons, puzzles and one's own mistakes: sittings at which the coach sets the tasks.

Nothing here goes into the History.
"""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mustamaija_tui.coach.endings import perfect_defence
from mustamaija_tui.coach.lessons import Course, Lesson, mark_learned
from mustamaija_tui.coach.puzzles import Attempt, Puzzle
from mustamaija_tui.coach.walk import MistakeWalk
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.client import LocalClient
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.drafts import draft_of
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.table.sitting import Rest, Sitting
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reset, Update, Words
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import SeatLabel


class Coaching(NamedTuple):
    """The `remark` is on how the task is going, and `warns` unless it was asked for."""

    title: str
    task: str
    remark: str = ""
    warns: bool = True


class Exercise(Sitting):
    """A series of tasks. After the last one, `closing` is what there is left to say."""

    OFFERED: Sequence[str] = ()
    AUTOMATIC_MOVES = False  # Finding the only move may be the task.

    finished = False  # The task is done, and it is time for the next.
    better: Move | None = None  # A move to draw on the table.
    closing: str | None = None
    keys: Mapping[str, str] | None = None  # A lesson names them, if the front end has keys.
    _remark: Words | None = None

    def __init__(self, record: Record, seat: int = 0, computers: Computers | None = None) -> None:
        self._table = Table(record, computers=computers)
        super().__init__(LocalClient(self._table, [seat]))

    @property
    def coaching(self) -> Coaching:
        raise NotImplementedError

    @property
    def prompt(self) -> str:
        return _("Well done!") if self.finished else super().prompt

    @property
    def status(self) -> str:
        return _("The coach is thinking…") if self.thinking else ""

    @property
    def mid_game(self) -> bool:
        return False

    @property
    def commands(self) -> list[str]:
        return list(self.OFFERED)

    @property
    def way_on(self) -> str | None:
        return "skip" if self.finished else None

    def label(self, command: str) -> str:
        return _("Next") if command == "skip" and self.finished else super().label(command)

    def hindrance(self, command: str) -> str:
        if command not in self.OFFERED or self.thinking:
            return _("That cannot be done now.")
        if command in ("hint", "solution"):
            return self.out_of_turn()
        return super().hindrance(command) if command in ("undo", "redo") else ""

    @property
    def _may_move(self) -> bool:
        return not (self.finished or self.thinking)

    def _set(self, record: Record) -> None:
        self.finished, self.better, self._remark = False, None, None
        self._table.begin(record)

    def _close(self, closing: str = "") -> None:
        self.closing = closing
        self.tell(Changed())

    def _suggest(self, move: Move | None, remark: Words) -> None:
        if move is not None:
            self.edit(draft_of(self.view, move))
        self._remark = remark
        self.tell(Changed())

    def _remarked(self) -> str:
        return self._remark() if self._remark else ""


class Lessons(Exercise):
    OFFERED = ("hint", "solution", "restart", "skip")

    def __init__(self, course: Course, lesson: Lesson) -> None:
        self._course, self.lesson = course, lesson
        self._tried_wrong = self._moved = False
        super().__init__(lesson.record)

    @property
    def heading(self) -> str:
        return self._course.heading(self.lesson)

    @property
    def labels(self) -> list[SeatLabel]:
        return [SeatLabel(seat, name) for seat, name in enumerate(self.lesson.names)]

    @property
    def prompt(self) -> str:
        return _("Well done!") if self._moved else super().prompt

    @property
    def coaching(self) -> Coaching:
        lesson, name = self.lesson, self.name_card
        if self.finished:
            return Coaching(lesson.heading(), lesson.conclusion(self.keys, name))
        if not (self._remark or self._tried_wrong):
            return Coaching(lesson.heading(), lesson.instruction(self.keys, name))
        # The keys have been found by now, and the remark needs their room.
        remark = self._remarked() or lesson.correction(name)
        return Coaching(lesson.heading(), lesson.instruction(None, name), remark, not self._remark)

    def label(self, command: str) -> str:
        last = command == "skip" and self.finished and not self._course.after(self.lesson)
        return _("Finish") if last else super().label(command)

    @property
    def _may_move(self) -> bool:
        return not self._moved

    def _make(self, move: Move) -> Rest:
        self._moved = self.lesson.accepts(move)
        self._tried_wrong, self._remark = not self._moved, None
        if not self._moved:
            self._hear(Reset())
            return None
        self.finished = not self.lesson.replies
        self.client.send(move)
        try:
            mark_learned(self.lesson)
        except Refusal as refusal:
            self.tell(Notice(refusal.__str__))
        return self._reply()

    async def _reply(self) -> None:
        """The other seats answer as the lesson's script says."""
        table, replies = self._table, list(self.lesson.replies)
        while replies:
            game = table.game
            await asyncio.sleep(PAUSES[self.settings.speed])
            if table.game is not game:  # The player has skipped or restarted the lesson.
                return
            self.finished = len(replies) == 1
            table.play(game.state.to_move, replies.pop(0))

    def _do_solution(self) -> None:
        move = self.lesson.right_moves[0]
        self._suggest(move, lambda: _("Solution: {move}.", move=move_text(move, self.name_card)))

    def _do_hint(self) -> None:
        self._do_solution()

    def _do_restart(self) -> None:
        self._tried_wrong = self._moved = False
        self._set(self.lesson.record)

    def _do_skip(self) -> None:
        if following := self._course.after(self.lesson):
            self.lesson = following
            self._do_restart()
        else:
            self._close()


class Puzzles(Exercise):
    """Endings to win against a perfect defence."""

    OFFERED = ("hint", "solution", "undo", "redo", "restart", "skip")

    def __init__(self, puzzles: Sequence[Puzzle], index: int) -> None:
        self._puzzles, self._index = puzzles, index
        self._attempt = Attempt(puzzles[index])
        super().__init__(puzzles[index].record, computers=Computers(perfect_defence))

    @property
    def heading(self) -> str:
        return _("Puzzle {n}, {grade}", n=self._index + 1, grade=self._attempt.puzzle.grade_name())

    @property
    def coaching(self) -> Coaching:
        attempt, view = self._attempt, self.view
        remark = self._remarked() or attempt.remark(view)
        task = attempt.task(view, self.name_card)
        return Coaching(attempt.title(view), task, remark, warns=not self._remark)

    def _hear(self, update: Update) -> None:
        self._remark, self.finished = None, self._attempt.is_won(self.view)
        super()._hear(update)
        try:
            if isinstance(update, Moved):
                self._attempt.note_result(self.view)
        except Refusal as refusal:
            self.tell(Notice(refusal.__str__))

    def _do_hint(self) -> None:
        self._suggest(None, partial(self._attempt.hint, self.view))

    def _do_solution(self) -> None:
        solution = partial(self._attempt.solution, self.view, self.name_card)
        self._suggest(solution()[0], lambda: solution()[1])

    def _do_restart(self) -> None:
        self._attempt = Attempt(self._puzzles[self._index])
        self._set(self._attempt.puzzle.record)

    def _do_skip(self) -> None:
        if self._index + 1 < len(self._puzzles):
            self._index += 1
            self._do_restart()
        else:
            self._close()


class Mistakes(Exercise):
    """Each mistake of a game is set again, with the answer hidden. A try is judged, not played."""

    OFFERED = ("solution", "skip")

    def __init__(self, record: Record, walk: MistakeWalk) -> None:
        self._record, self._walk = record, walk
        self._revealed = False
        super().__init__(replace(record, game=walk.game), walk.seat)

    async def run(self) -> None:
        """It is always the player's turn here, so there is no game to keep going."""
        await asyncio.Future()

    @property
    def heading(self) -> str:
        return _("Learn from your mistakes")

    @property
    def prompt(self) -> str:
        return _("Solution") if self._revealed else super().prompt

    @property
    def coaching(self) -> Coaching:
        if self.finished:
            return Coaching(self._walk.heading(), self._remarked())
        return Coaching(self._walk.heading(), self._walk.task(self.name_card), self._remarked())

    async def _make(self, move: Move) -> None:
        self._remark = None
        self._conclude(await self._think(partial(self._walk.attempt, move, self.name_card)))

    def _do_solution(self) -> None:
        self._revealed = True
        self._conclude(self._walk.reveal(self.name_card))

    def _conclude(self, remark: Words) -> None:
        self._remark, self.better = remark, self._walk.answer
        self.finished = self.better is not None
        self._hear(Reset())

    def _do_skip(self) -> None:
        self._walk.next()
        self._revealed = False
        if self._walk.over:
            self._close(self._walk.closing())
        else:
            self._set(replace(self._record, game=self._walk.game))
