"""A course of lessons, each of which is one move at a real table."""

import asyncio
from functools import partial

from mustamaija_tui.app.exercises.exercise import Exercise
from mustamaija_tui.app.tour import stops
from mustamaija_tui.coach.lessons import KEYS, TUTORIAL_COURSE, Lesson, course_of, mark_learned
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.sitting.command import Rest
from mustamaija_tui.sitting.news import Departed
from mustamaija_tui.sitting.scene import Coaching
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.table.updates import Reset
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import SeatLabel

_PASSING_IS_NO_USE = N_("In a duel you may pass, but that only gives the lead away. Lead instead.")


def take_lesson(lesson: Lesson) -> Sitting:
    """Start this lesson. The later lessons of its course follow it."""
    return Sitting(Lessons(lesson))


class Lessons(Exercise):
    """The player's place at the table during a course of lessons.

    A wrong move is never played. After the tutorial's last lesson, the tour begins.
    """

    def __init__(self, lesson: Lesson) -> None:
        self._course = course_of(lesson)
        self._lesson = lesson
        self._tried_wrong = False
        self._moved = False  # The right move is made, though the replies may still be coming.
        super().__init__(lesson.record)

    @property
    def labels(self) -> list[SeatLabel]:
        return [SeatLabel(seat, name) for seat, name in enumerate(self._lesson.names)]

    @property
    def may_move(self) -> bool:
        return not self._moved

    def heading(self) -> str:
        return self._course.heading(self._lesson)

    def praise(self) -> str:
        return _("Well done!") if self._moved else ""

    def coaching(self) -> Coaching:
        """The coach's panel: the task and any remark on it, or the conclusion once it is done."""
        lesson = self._lesson
        name_card = self.manner.name_card
        key = self.manner.key
        keys = {command: key(command) for command in KEYS} if key else None
        if self.finished:
            return Coaching(lesson.heading(), lesson.conclusion(keys, name_card))
        remark = self._remark_text()
        warns = not remark  # A correction is drawn as a warning, but a solution is not.
        if self._tried_wrong and not remark:
            remark = lesson.correction(name_card)
        # To make room for a remark, the instruction leaves out which keys to press.
        task = lesson.instruction(None if remark else keys, name_card)
        return Coaching(lesson.heading(), task, remark, warns, teaches_moving=True)

    def going_on_label(self) -> str:
        if self._course.after(self._lesson):
            return _("Next")
        return _("To the table") if self._course is TUTORIAL_COURSE else _("Finish")

    def make(self, move: Move) -> Rest:
        """Play the move if the lesson accepts it. A wrong move only clears the player's draft."""
        self._moved = self._lesson.accepts(move)
        self._tried_wrong = not self._moved
        self._remark = None
        if self._tried_wrong:
            if move == Lead(cards=()):  # A lead of no cards is a pass.
                self._remark = partial(_, _PASSING_IS_NO_USE)
            self.hear(Reset())  # This clears the draft.
            return None
        self.finished = not self._lesson.replies
        self.client.send(move)
        self._keep_progress(partial(mark_learned, lesson=self._lesson))
        return self._play_replies()

    def show_hint(self) -> None:
        """Show the solution, as a lesson has no separate hint."""
        self.show_solution()

    def show_solution(self) -> None:
        move = self._lesson.right_moves[0]
        name_card = self.manner.name_card
        self._suggest(move, lambda: _("Solution: {move}.", move=move_text(move, name_card)))

    def restart(self) -> None:
        self._tried_wrong = False
        self._moved = False
        self._set_task(self._lesson.record)

    def go_on(self) -> None:
        """Go to the next lesson. After the tutorial's last one, go to the tour's first table."""
        if following := self._course.after(self._lesson):
            self._lesson = following
            self.restart()
        elif self._course is TUTORIAL_COURSE:
            self.tell(Departed(stops()[0].sit_down(playing(self.settings))))
        else:
            self.tell(Departed())

    async def _play_replies(self) -> None:
        """Have the other seats answer as the lesson's script says."""
        table = self._table
        replies = list(self._lesson.replies)
        while replies:
            game = table.game
            await asyncio.sleep(self.pause())
            if table.game is not game:  # The player has skipped or restarted the lesson.
                return
            self.finished = len(replies) == 1  # The last reply ends the lesson.
            table.play(game.state.to_move, replies.pop(0))
