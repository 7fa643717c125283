"""Past and unfinished games."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Vertical

from mustamaija_tui.app.daily import DailyStatus, daily_status
from mustamaija_tui.app.history import (
    GAME_COMMANDS,
    NO_GAMES,
    WHETHER_TO_DELETE,
    StoredGame,
    history,
    history_heading,
)
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.dialogs.confirm import ask
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.controls import LazyRow, PointingList, Prose, columns
from mustamaija_tui.ui.widgets.frame import NoteLine

_WIDTHS = (16, 24, 21, 11)
# The screen's commands that need a game, and the History's name for each.
_ON_A_GAME = {name: name for name in GAME_COMMANDS} | {"replay": "review"}


class HistoryScreen(Page[None]):
    BINDINGS = [*bind("back continue review export delete", footer=True), *bind("replay menu")]

    def __init__(self) -> None:
        super().__init__()
        self._games: list[StoredGame] = []
        self._cursor = 0
        self._today: DailyStatus | None = None
        self._readable = self.attempt(lambda: self._games.extend(history()))

    @property
    def heading(self) -> str:
        if not self._readable:
            return _("History")
        return history_heading(len(self._games))

    def content(self) -> ComposeResult:
        with Vertical(classes="page"):
            if self._games:
                yield Prose(self._today.line() if self._today else "", "heading", id="today")
                yield Prose(columns((_("When"), _("Who"), _("Result"), ""), _WIDTHS), "muted")
                rows = PointingList(*map(_row, self._games), id="games")
                yield rows
                rows.highlighted = self._cursor
                yield Prose(_("Aided games had undo, hints or a deal seen before."), "muted")
            elif self._readable:
                yield Prose(_(NO_GAMES), "empty")
        yield NoteLine(self.note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._games) or action not in _ON_A_GAME

    def ready(self, command: str) -> bool:
        return command not in _ON_A_GAME or _ON_A_GAME[command] in self._games[self._cursor].offers

    @work
    async def on_mount(self) -> None:
        with suppress(Refusal):  # Listing the games has told why.
            self._today = await off_thread(partial(daily_status, date.today()))
            for line in self.query("#today").results(Prose):
                line.update(self._today.line())

    @on(PointingList.OptionHighlighted)
    def _follow_cursor(self, event: PointingList.OptionHighlighted) -> None:
        if event.option_index < len(self._games):
            self._cursor = event.option_index
            self.say(self._games[self._cursor].damage)
            self.refresh_commands()

    @on(PointingList.OptionSelected)
    async def _open_chosen(self) -> None:
        if self.is_active and self._games:
            await self.run_action(self._games[self._cursor].usual_command)

    def action_continue(self) -> None:
        self._do("continue", lambda game: self.app.go_to(game.resume()))

    def action_review(self) -> None:
        self._do("review", lambda game: self.app.review(game.open()))

    def action_replay(self) -> None:
        self._do("review", lambda game: self.app.analyse(game.open()))

    def action_export(self) -> None:
        self._do("export", lambda game: self.say(game.export()))

    def action_delete(self) -> None:
        question = partial(_, WHETHER_TO_DELETE)
        self._do("delete", lambda game: ask(self.app, question, partial(self._delete, game)))

    def _do(self, command: str, action: Callable[[StoredGame], object]) -> None:
        game = self._games[self._cursor]
        if why_not := game.why_not(command):
            self.say(why_not)
        elif self.attempt(partial(action, game)):
            for rows in self.query(PointingList):  # The game may now be marked as aided.
                rows.replace_option_prompt_at_index(self._cursor, _row(game))

    def _delete(self, game: StoredGame) -> None:
        if self.attempt(game.delete):
            self._games.remove(game)
            self._cursor = max(min(self._cursor, len(self._games) - 1), 0)
            self.call_later(self.recompose)


def _row(game: StoredGame) -> LazyRow:
    return LazyRow(lambda _width: columns(game.summary(), _WIDTHS))
