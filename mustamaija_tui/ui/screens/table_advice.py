"""Asking the coach in mid-game: up to three hints, or a verdict on the move being built."""

from collections.abc import Callable
from functools import partial

from mustamaija_tui.coach.hints import Suggestion, suggestions
from mustamaija_tui.coach.judgement import judge
from mustamaija_tui.engine.view import View
from mustamaija_tui.table.drafts import Draft, draft_of
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent
from mustamaija_tui.ui.board.advice import Advice
from mustamaija_tui.ui.board.board import Board


class Adviser:
    """What it works out is dropped if the player has moved on by then."""

    def __init__(self, board: Board, key: Callable[[str], str]) -> None:
        self._board, self._key = board, key
        self._view: View | None = None
        self._hints: list[Suggestion] = []
        self._chosen = 0

    async def hint(self, view: View, style: str) -> None:
        """Asking again goes on to the next one."""
        if view is self._view:
            self.suggest((self._chosen + self._board.advice.display) % len(self._hints))
            return
        self._board.say(_("Thinking…"))
        self._hints, self._view = await off_thread(partial(suggestions, view, style)), view
        self.suggest(0)

    def suggest(self, number: int) -> None:
        draft, hints = self._board.draft, self._hints
        if draft is None or draft.view is not self._view:
            return
        self._chosen, reason = number, hints[number].reason()
        moves = [(percent(hint.chance), _sentence(move_text(hint.move))) for hint in hints]
        keys = _("{key} Next hint", key=self._key("hint")) if len(hints) > 1 else ""
        self._board.put(draft_of(draft.view, hints[number].move))
        self._tell(Advice(_sentence(reason) + ".", moves, number, keys))

    async def judge(self, draft: Draft, style: str) -> None:
        self._board.say(_("Thinking…"))
        judgement = await off_thread(partial(judge, draft.view, draft.move, style))
        if self._board.draft is draft:
            self._tell(Advice(judgement.verdict()))

    def _tell(self, advice: Advice) -> None:
        self._board.say("")
        self._board.advice.show(advice)


def _sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:]
