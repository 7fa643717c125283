"""Endings to win against perfect defence."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import work

from mustamaija_tui.coach.endings import perfect_defence
from mustamaija_tui.coach.puzzles import Attempt, Puzzle
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.table.updates import Update
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.learning.coached import CoachedPage


class PuzzleScreen(CoachedPage[None]):
    BINDINGS = [*bind("hint solution undo restart", footer=True), *bind("redo")]

    def __init__(self, puzzles: Sequence[Puzzle], index: int) -> None:
        super().__init__()
        self._puzzles, self._index = puzzles, index
        self._attempt = Attempt(puzzles[index])
        self._advice: Callable[[], str] | None = None

    @property
    def heading(self) -> str:
        return _("Puzzle {n}, {grade}", n=self._index + 1, grade=self._attempt.puzzle.grade_name())

    @property
    def finished(self) -> bool:
        return self._attempt.is_won(self.view)

    @property
    def remark_warns(self) -> bool:
        return self._advice is None

    def begin(self) -> None:
        puzzle = self._puzzles[self._index]
        self._attempt, self._advice = Attempt(puzzle), None
        self.sit_at(puzzle.record, bot=perfect_defence)
        self._run_table()

    def coaching(self) -> tuple[str, str, str]:
        attempt, view = self._attempt, self.view
        remark = self._advice() if self._advice else attempt.remark(view)
        return attempt.title(view), attempt.task(view), remark

    def ready(self, command: str) -> bool:
        if command in ("hint", "solution"):
            return self.board.draft is not None
        return command != "redo" or self.client.can_redo

    def hear(self, update: Update) -> None:
        self._advice = None
        super().hear(update)
        self.attempt(partial(self._attempt.note_result, self.view))

    def try_move(self, move: Move) -> None:
        self.client.send(move)

    def action_hint(self) -> None:
        if self.ready("hint"):
            self._advice = partial(self._attempt.hint, self.view)
            self.show_words()

    def action_solution(self) -> None:
        if self.ready("solution"):
            solution = partial(self._attempt.solution, self.view)
            self._advice = lambda: solution()[1]
            if (move := solution()[0]) is not None:
                self.suggest(move)
            self.show_words()

    def action_undo(self) -> None:
        self.attempt(self.client.undo)

    def action_redo(self) -> None:
        self.attempt(self.client.redo)

    def action_restart(self) -> None:
        self.begin()

    def action_skip(self) -> None:
        if self._index + 1 < len(self._puzzles):
            self._index += 1
            self.begin()
        else:
            self.dismiss()

    @work(exclusive=True)
    async def _run_table(self) -> None:
        await self.client.run(lambda: PAUSES[self.app.settings.speed])
