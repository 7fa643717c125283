"""Asking the coach in mid-game: up to three hints, or a verdict on the move being built."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from mustamaija_tui.coach.hints import Suggestion, suggestions
from mustamaija_tui.coach.judgement import judge
from mustamaija_tui.coach.reasons import capitalised
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.view import View
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.drafts import Draft, draft_of
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent
from mustamaija_tui.ui.board.advice import Advice
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.page import Page

T = TypeVar("T")


class Adviser:
    """What it works out is dropped if the player has moved on by then."""

    def __init__(self, page: Page[None], board: Board, client: TableClient) -> None:
        self._page, self._board, self._client = page, board, client
        self._view: View | None = None
        self._style = ""
        self._hints: list[Suggestion] = []
        self._chosen = 0

    async def hint(self) -> None:
        """Asking again goes on to the next one."""
        if not (draft := self._admit()):
            return
        view, style = draft.view, self._page.app.settings.advice
        if view is self._view and style == self._style:
            self.suggest((self._chosen + self._board.advice.display) % len(self._hints))
        else:
            self._hints = await self._think(partial(suggestions, view, style))
            self._view, self._style = view, style
            self.suggest(0)

    def suggest(self, number: int) -> None:
        draft, hints = self._board.draft, self._hints
        if draft is None or draft.view is not self._view:
            return
        self._chosen, reason = number, hints[number].reason()
        moves = [(percent(hint.chance), capitalised(move_text(hint.move))) for hint in hints]
        keys = _("{key} Next hint", key=self._page.app.key("hint")) if len(hints) > 1 else ""
        self._board.put(draft_of(draft.view, hints[number].move))
        self._board.advice.show(Advice(capitalised(reason) + ".", moves, number, keys))

    async def judge(self) -> None:
        built = self._board.draft
        if built and not self._page.attempt(partial(check_move, built.view, built.move)):
            return
        if draft := self._admit():
            style = self._page.app.settings.advice
            judgement = await self._think(partial(judge, draft.view, draft.move, style))
            if self._board.draft is draft:
                self._board.advice.show(Advice(judgement.verdict()))

    def _admit(self) -> Draft | None:
        """The draft to advise on, if advice may be given. That marks the game as assisted."""
        if not self._page.app.settings.hints:
            self._page.say(_("Hints are turned off in the settings."))
            return None
        return self._board.draft if self._page.attempt(self._client.note_hint) else None

    async def _think(self, work: Callable[[], T]) -> T:
        self._board.say(_("Thinking…"))
        result = await off_thread(work)
        self._board.say(self._page.note)
        return result
