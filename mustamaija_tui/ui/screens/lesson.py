"""The tutorial."""

from functools import partial

from mustamaija_tui.coach.lessons import LESSONS, Lesson
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.table.client import LocalClient
from mustamaija_tui.table.drafts import Draft
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.screens.coached import CoachedTable


class LessonScreen(CoachedTable):
    FOOTER = "take_back clear skip"

    def __init__(self) -> None:
        self._number = 0
        self._tried_wrong = self._moved = False
        self._table = Table(self._record(), allows_undo=False)
        super().__init__(LocalClient(self._table, [0]))

    @property
    def names(self) -> list[str]:
        return [_("You"), _("Teacher")]

    @property
    def heading(self) -> str:
        return _("Lesson {n} of {total}", n=self._number + 1, total=len(LESSONS))

    @property
    def prompt(self) -> str:
        return _("Well done!") if self._moved else super().prompt

    @property
    def coaching(self) -> tuple[str, str, str]:
        lesson = self._lesson
        text = lesson.done if self.finished else lesson.task
        keys = {command: self.key(command) for command in ("send", "help", "hint", "decline")}
        return _(lesson.title), _(text, **keys), _(lesson.wrong) if self._tried_wrong else ""

    def label(self, command: str) -> str:
        last = command == "send" and self.finished and self._lesson is LESSONS[-1]
        return _("To the menu") if last else super().label(command)

    def start_draft(self, draft: Draft | None) -> None:
        super().start_draft(None if self._moved else draft)

    def send(self, move: Move) -> None:
        if not self.attempt(partial(check_move, self.view, move)):
            return
        self._moved = self._lesson.accepts(move)
        self._tried_wrong = not self._moved
        if not self._moved:
            self.action_clear()
            self.repaint()
            return
        super().send(move)
        reply = partial(self._reply, self._lesson)
        pause = PAUSES[self.mustamaija.settings.speed]
        self.set_timer(pause, reply) if pause else reply()

    def action_skip(self) -> None:
        if self._lesson is LESSONS[-1]:
            self.action_menu()
            return
        self._number += 1
        self._tried_wrong = self._moved = False
        self._table.begin(self._record())

    @property
    def _lesson(self) -> Lesson:
        return LESSONS[self._number]

    @property
    def finished(self) -> bool:
        return self._moved and not (self._lesson.replies and self.view.table)

    def _record(self) -> Record:
        return Record(self._lesson.game, (Player("Learner"), Player("Teacher")))

    def _reply(self, lesson: Lesson) -> None:
        for move in lesson.replies if lesson is self._lesson else ():
            self._table.play(1, move)
