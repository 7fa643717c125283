"""Lessons and puzzles: sittings at which the coach sets the tasks.

Nothing here goes into the History.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from mustamaija_tui.app.tour import mend_progress, stops
from mustamaija_tui.coach.counting import known_hand, perfect_defence, rivals, wins_by_force
from mustamaija_tui.coach.lessons import TUTORIAL_COURSE, Lesson, course_of, mark_learned
from mustamaija_tui.coach.puzzles import Puzzle
from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.drafts import draft_of
from mustamaija_tui.sitting.questions import Rest
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import Seating
from mustamaija_tui.storage.progress import mark_solved
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.settings import PAUSES
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reset, Update, Words
from mustamaija_tui.text.cards import card_list, move_text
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

    AUTOMATIC_MOVES = False  # Finding the only move may be the task.

    finished = False  # The task is done, and it is time for the next.
    better: Move | None = None  # A move to draw on the table.
    closing: str | None = None
    keys: Mapping[str, str] | None = None  # A lesson names them, if the front end has keys.
    _remark: Words | None = None

    def __init__(self, record: Record) -> None:
        self._table = Table(record, computers=Computers(perfect_defence))
        super().__init__(LocalClient(self._table, [record.game.state.to_move or 0]))

    @property
    def coaching(self) -> Coaching:
        raise NotImplementedError

    @property
    def face_up(self) -> Cards:
        """The cards that the next player is known to hold, where the task is to use them."""
        return ()

    @property
    def prompt(self) -> str:
        return _("Well done!") if self.finished else super().prompt

    @property
    def status(self) -> str:
        return _("The coach is thinking…") if self.thinking else ""

    @property
    def remark(self) -> None:
        """The animals keep quiet while the coach talks."""

    @property
    def mid_game(self) -> bool:
        return False

    @property
    def commands(self) -> list[str]:
        return ["hint", "solution", "restart", "skip"]

    @property
    def way_on(self) -> str | None:
        return "skip" if self.finished else None

    def sequel(self) -> Seating | None:
        """The game to sit down at after the last task, if there is one. Raises `Refusal`."""
        return None

    def label(self, command: str) -> str:
        return _("Next") if command == "skip" and self.finished else super().label(command)

    def hindrance(self, command: str) -> str:
        if command not in self.commands or self.thinking:
            return _("That cannot be done now.")
        if command in ("hint", "solution"):
            return self.out_of_turn()
        return super().hindrance(command) if command in ("undo", "redo") else ""

    @property
    def _may_move(self) -> bool:
        return not (self.finished or self.thinking)

    def _set(self, record: Record) -> None:
        self.finished, self.better, self._remark = False, None, None
        seat = record.game.state.to_move or 0
        self.client.seats, self.client.viewer = (seat,), seat
        self._table.begin(record)

    def _close(self, closing: str = "") -> None:
        self.closing = closing
        self.tell(Changed())

    def _suggest(self, move: Move | None, remark: Words) -> None:
        if move is not None:
            self.edit(draft_of(self.view, move))
        self._remark = remark
        self.tell(Changed())

    def _keep(self, mark: Callable[[], None]) -> None:
        """The exercise goes on even if its result cannot be saved."""
        news = mend_progress()
        try:
            mark()
        except Refusal as refusal:
            news = str(refusal)
        if news:
            self.tell(Notice(lambda: news))

    def _remarked(self) -> str:
        return self._remark() if self._remark else ""


class Lessons(Exercise):
    def __init__(self, lesson: Lesson) -> None:
        self._course, self.lesson = course_of(lesson), lesson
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
        ending = _("To the table") if self._course is TUTORIAL_COURSE else _("Finish")
        return ending if last else super().label(command)

    def sequel(self) -> Seating | None:
        return stops()[0].sit_down(self.settings.name) if self._course is TUTORIAL_COURSE else None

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
        self._keep(partial(mark_learned, self.lesson))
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

    _do_hint = _do_solution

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
    """Endings from the collection, or a player's own mistakes. A failed one comes back later."""

    def __init__(self, puzzles: Sequence[Puzzle], index: int = 0) -> None:
        self._puzzles, self._first, self._index = puzzles, index, index
        self._shown = False  # Whether the solution has been asked for.
        self._solved: set[int] = set()
        super().__init__(self._puzzle.record)

    @property
    def _puzzle(self) -> Puzzle:
        return self._puzzles[self._index]

    @property
    def _slipped(self) -> bool:
        return self._puzzle.to_the_end and not wins_by_force(self.view)

    @property
    def commands(self) -> list[str]:
        whole = ["hint", "solution", "undo", "redo", "restart", "skip"]
        return whole if self._puzzle.to_the_end else ["hint", "solution", "skip"]

    @property
    def heading(self) -> str:
        puzzle, number = self._puzzle, self._index + 1
        if puzzle.grade:
            heading = _("Puzzle {n}, {grade}", n=number, grade=puzzle.kind())
        else:
            heading = _("Mistake {n} of {total}", n=number, total=len(self._puzzles))
        return f"{heading}: {puzzle.theme.name()}"

    @property
    def prompt(self) -> str:
        return _("Solution") if self.finished and self._shown else super().prompt

    @property
    def face_up(self) -> Cards:
        return () if self.finished or self.over else known_hand(self.view, rivals(self.view)[0])

    @property
    def coaching(self) -> Coaching:
        puzzle, name, task = self._puzzle, self.name_card, []
        if self.finished:
            title = _("That is the solution") if self._shown else _("Solved!")
            won = _("You left your opponent with Maija.") * puzzle.to_the_end
            again = _("It counts when you solve it on your own.") * self._shown
            return Coaching(title, won or self._remarked(), again, warns=False)
        if puzzle.played is not None and self._table.game == puzzle.record.game:
            task.append(_("The move in the game was: {move}.", move=move_text(puzzle.played, name)))
            task += [_("This time the defence is perfect.")] * puzzle.to_the_end
        if self.face_up:
            holder, cards = self.names[rivals(self.view)[0]], card_list(self.face_up, name)
            task.append(_("{name} is known to hold {cards}.", name=holder, cards=cards))
        title = _("You to move and win") if puzzle.to_the_end else _("Find a better move")
        warning = _("The win has slipped away. Undo, or start over.") * self._slipped
        return Coaching(title, " ".join(task), warning or self._remarked(), bool(warning))

    def _hear(self, update: Update) -> None:
        if self._puzzle.to_the_end:
            self._remark, self.finished = None, self.view.loser == 1
        super()._hear(update)
        if isinstance(update, Moved) and (self.finished or self._slipped):
            self._note_result()

    def _make(self, move: Move) -> Rest:
        return super()._make(move) if self._puzzle.to_the_end else self._judge(self._puzzle, move)

    async def _judge(self, puzzle: Puzzle, move: Move) -> None:
        """The try is not played, so that the position stays for the next one."""
        words, why = await self._think(partial(puzzle.verdict, move))
        if puzzle is not self._puzzle:
            return
        if why:
            self._conclude(move, lambda: f"{_(words)} {why.sentence(self.name_card)}")
        else:
            self._conclude(None, partial(_, words))

    def _conclude(self, answer: Move | None, remark: Words) -> None:
        self._remark, self.better, self.finished = remark, answer, answer is not None
        self._hear(Reset())
        self._note_result()

    def _note_result(self) -> None:
        failed = self._shown or not self.finished
        self._solved |= set() if failed else {self._index}
        self._keep(partial(mark_solved, self._puzzle.id, failed))

    def _do_hint(self) -> None:
        self._suggest(None, partial(self._puzzle.hint, self.view))

    def _do_solution(self) -> Rest:
        return self._solve(self._puzzle, self.view)

    async def _solve(self, puzzle: Puzzle, view: View) -> None:
        why = await self._think(partial(puzzle.solution, view))
        if not why or self.view is not view:  # The player may have moved on meanwhile.
            return
        move, name, self._shown = why.this.move, self.name_card, True

        def remark() -> str:
            return f"{_('Solution: {move}.', move=move_text(move, name))} {why.sentence(name)}"

        if self._puzzle.to_the_end:
            self._suggest(move, remark)
            self._note_result()
        else:
            self._conclude(move, remark)

    def _do_restart(self) -> None:
        self._shown = False
        self._set(self._puzzle.record)

    def _do_skip(self) -> None:
        if self._index + 1 < len(self._puzzles):
            self._index += 1
            self._do_restart()
        else:
            words = _("Solved on your own: {found} of {total}.")
            self._close(words.format(found=len(self._solved), total=self._index + 1 - self._first))
