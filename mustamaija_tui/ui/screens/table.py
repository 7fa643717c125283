"""The screen of a real game. Unlike an exercise, it has a log, a card memory and a result."""

from dataclasses import replace

from textual import events, on

from mustamaija_tui.engine.events import Events
from mustamaija_tui.sitting.news import News
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.table.updates import Notice
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.felt import Felt
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.screens.board_page import BoardPage
from mustamaija_tui.ui.screens.game_over import GameOver
from mustamaija_tui.ui.screens.overviews import LogDialog, MemoryDialog

_MOVES_IN_THE_LOG = 400  # Several times the length of an ordinary game.


class TableScreen(BoardPage[None]):
    LAST_TOOLS = ("memory", "log")
    BINDINGS = bind("memory log settings")

    _result_dialog: GameOver | None = None
    _result_due = False  # The game is over, but its result's dialog has not been opened yet.

    @property
    def way_on_label(self) -> str:
        """What Enter is called while there is no move to build. After a game it is "Result"."""
        if self.scene.result and not self.scene.way_on:
            return _("Result")
        return super().way_on_label

    def on_mount(self) -> None:
        self.note = self.scene.goal  # The board shows it along with the first position.

    def hear(self, news: News) -> None:
        """Update or close the result's dialog if it is open, and then draw the table."""
        dialog = self._result_dialog
        if dialog and dialog in self.app.screen_stack:
            stopped = isinstance(news, Notice) and news.final
            new_game_began = not self.scene.result  # A player on another machine can begin it.
            if stopped or new_game_began:
                self.app.close_above(self)
            else:
                dialog.show(self.scene)
        super().hear(news)

    def new_position(self, moved: Events) -> None:
        """Show a new position, on the table and in any dialog that is open above it."""
        self._result_due = self.scene.result is not None
        super().new_position(moved)
        for screen in self.app.screen_stack:
            if isinstance(screen, LogDialog | MemoryDialog):
                screen.show(self._position_with_recent_log())
            # A dialog draws the table behind it. Redraw that, as the hand may be hidden now.
            if screen.is_modal:
                screen.refresh()
        self._show_result_if_due()

    def action_go_on(self) -> None:
        """Do what Enter does while there is no move to build. After a game, reopen the result."""
        if self.scene.result and not self.scene.way_on:
            self._show_result(animated=False)
        else:
            super().action_go_on()

    def action_memory(self) -> None:
        """Switch the card memory's panel on or off, or open a dialog if it would not fit."""
        if self.board.has_room_for_memory:
            self.app.change_settings(card_memory=not self.app.settings.card_memory)
        else:
            self.app.push_screen(MemoryDialog(self.position))

    def action_log(self) -> None:
        self.app.push_screen(LogDialog(self._position_with_recent_log()))

    @on(Felt.Settled)
    @on(events.ScreenResume)
    def _show_result_if_due(self) -> None:
        """Open a finished game's result, once the cards have stopped and no dialog is open."""
        if self._result_due and self.is_active and not self.board.felt.moving:
            self._result_due = False
            self._show_result(animated=self.app.settings.animated)

    def _show_result(self, animated: bool) -> None:
        self._result_dialog = GameOver(self.sitting, self.act, animated, self.board.felt)
        self.app.push_screen(self._result_dialog)

    def _position_with_recent_log(self) -> Position:
        """The position with only the latest moves in its log, since a huge log draws slowly."""
        return replace(self.position, log=self.position.recent(_MOVES_IN_THE_LOG))
