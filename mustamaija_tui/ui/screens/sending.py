"""The one way from a move built on a board to a move that is made."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.table.guidance import sending_question
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.dialogs.confirm import Confirm
from mustamaija_tui.ui.page import Page


def send_if_meant(
    page: Page[Any], board: Board, built: Board.MoveBuilt, send: Callable[[Move], None]
) -> None:
    """Only a legal move, for the position that is on show and was seen, and with no doubt left."""

    def go_ahead(agreed: bool | None = True) -> None:
        current = board.draft and board.draft.view is built.view
        if agreed and current and page.attempt(partial(check_move, built.view, built.move)):
            send(built.move)

    if not (page.is_active and page.app.slips.seen):
        return
    if built.doubtful:
        page.app.push_screen(Confirm(partial(sending_question, built.doubtful)), go_ahead)
    else:
        go_ahead()
