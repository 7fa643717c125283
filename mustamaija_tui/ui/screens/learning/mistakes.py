"""Learning from one's mistakes: each is set again, with the answer hidden."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import work

from mustamaija_tui.coach.walk import MistakeWalk
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.learning.coached import CoachedPage


class MistakesScreen(CoachedPage[str]):
    """After the last mistake it returns the walk's closing words."""

    BINDINGS = bind("solution", footer=True)

    def __init__(self, record: Record, walk: MistakeWalk) -> None:
        super().__init__()
        self._record, self._walk = record, walk
        self._question: Callable[[], str] | None = None
        self._verdict = ""
        self._answer: Move | None = None

    @property
    def heading(self) -> str:
        return _("Learn from your mistakes")

    @property
    def finished(self) -> bool:
        return self._answer is not None

    @property
    def may_move(self) -> bool:
        return not self.finished and not self._judging

    @property
    def prompt(self) -> str:
        if self._judging:
            return _("The coach is thinking…")
        return _("Solution") if self._question == self._walk.reveal else super().prompt

    @property
    def _judging(self) -> bool:
        return bool(self._question and not self._verdict)

    def begin(self) -> None:
        self._question, self._verdict, self._answer = None, "", None
        self.sit_at(replace(self._record, game=self._walk.game), self._walk.seat)

    def coaching(self) -> tuple[str, str, str]:
        if self.finished:
            return self._walk.heading(), self._verdict, ""
        return self._walk.heading(), self._walk.task(), self._verdict

    def snapshot(self) -> Snapshot:
        return replace(super().snapshot(), better=self._answer)

    def settings_changed(self) -> None:
        super().settings_changed()
        if self._question and self._verdict:
            self._hear_verdict(self._question)  # In the new language.

    def try_move(self, move: Move) -> None:
        self._ask(partial(self._walk.attempt, move))

    def action_solution(self) -> None:
        if not self._judging:
            self._ask(self._walk.reveal)

    def action_skip(self) -> None:
        if self._judging or not self.is_active:
            return
        self.workers.cancel_node(self)
        self._walk.next()
        if self._walk.over:
            self.dismiss(self._walk.closing())
        else:
            self.begin()

    def _ask(self, question: Callable[[], str]) -> None:
        self._question, self._verdict = question, ""
        self.show_position()
        self._hear_verdict(question)

    @work(exclusive=True)
    async def _hear_verdict(self, question: Callable[[], str]) -> None:
        self._verdict = await off_thread(question)
        self._answer = self._walk.answer
        self.show_position()
