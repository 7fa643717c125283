"""One lesson after another, to the end of the course."""

import asyncio
from dataclasses import replace
from functools import partial

from textual import work

from mustamaija_tui.coach.lesson import KEYS, Lesson
from mustamaija_tui.coach.lessons import Course, mark_learned
from mustamaija_tui.coach.reasons import capitalised
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.learning.coached import CoachedPage


class LessonScreen(CoachedPage[None]):
    BINDINGS = bind("hint restart", footer=True)

    def __init__(self, course: Course, lesson: Lesson) -> None:
        super().__init__()
        self._course, self._lesson = course, lesson
        self._tried_wrong = self._moved = False
        self._replies: list[Move] = []

    @property
    def heading(self) -> str:
        return self._course.heading(self._lesson)

    @property
    def finished(self) -> bool:
        return self._moved and not self._replies

    @property
    def may_move(self) -> bool:
        return not self._moved

    @property
    def prompt(self) -> str:
        return _("Well done!") if self._moved else super().prompt

    def begin(self) -> None:
        self.workers.cancel_node(self)
        self._tried_wrong = self._moved = False
        self.sit_at(self._lesson.record)

    def coaching(self) -> tuple[str, str, str]:
        lesson, keys = self._lesson, {command: self.app.key(command) for command in KEYS}
        if self.finished:
            return lesson.heading(), lesson.conclusion(keys), ""
        if self._tried_wrong:  # The keys have been found, and the correction needs their room.
            return lesson.heading(), lesson.instruction(), lesson.correction()
        return lesson.heading(), lesson.instruction(keys), ""

    def snapshot(self) -> Snapshot:
        labels = [SeatLabel(seat, name) for seat, name in enumerate(self._lesson.names)]
        return replace(super().snapshot(), labels=labels)

    def label(self, command: str) -> str:
        last = command == "send" and self.finished and not self._course.after(self._lesson)
        return _("Finish") if last else super().label(command)

    def ready(self, command: str) -> bool:
        return command != "hint" or self.may_move

    def try_move(self, move: Move) -> None:
        self._moved = self._lesson.accepts(move)
        self._tried_wrong = not self._moved
        if not self._moved:
            self.show_position()
            return
        self._replies = list(self._lesson.replies)
        self.client.send(move)
        self.attempt(partial(mark_learned, self._lesson))
        self._reply()

    def action_hint(self) -> None:
        if self.may_move:
            self.suggest(move := self._lesson.right_moves[0])
            self.say(f"{capitalised(move_text(move))}.")

    def action_restart(self) -> None:
        self.begin()

    def action_skip(self) -> None:
        if following := self._course.after(self._lesson):
            self._lesson = following
            self.begin()
        else:
            self.dismiss()

    @work
    async def _reply(self) -> None:
        while self._replies:
            await asyncio.sleep(PAUSES[self.app.settings.speed])
            self.client.send_reply(self._replies.pop(0))
