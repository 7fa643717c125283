"""Past and unfinished games."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Vertical

from mustamaija_tui.coach.daily import DailyStatus, daily_status
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.games import (
    continue_game,
    delete_game,
    export_game,
    open_for_review,
    stored_games,
)
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.dialogs.confirm import ask
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.controls import Prose
from mustamaija_tui.ui.widgets.frame import NoteLine
from mustamaija_tui.ui.widgets.game_list import GameList, GameRow, headings


class HistoryScreen(Page[None]):
    BINDINGS = [*bind("back continue review export delete", footer=True), *bind("replay menu")]

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[GameRow] = []
        self._cursor = 0
        self._today: DailyStatus | None = None
        self._readable = self.attempt(lambda: self._rows.extend(map(GameRow, stored_games())))

    @property
    def heading(self) -> str:
        if not self._readable:
            return _("History")
        return ngettext("History: {n} game", "History: {n} games", len(self._rows))

    def content(self) -> ComposeResult:
        with Vertical(classes="page"):
            if self._rows:
                yield Prose(self._today.line() if self._today else "", "heading", id="today")
                yield Prose(headings(), "muted")
                yield GameList(self._rows, self._cursor)
                yield Prose(_("* Games with undo, hints or a deal seen before."), "muted")
            elif self._readable:
                yield Prose(_("No games yet. Every game that you play is kept here."), "empty")
        yield NoteLine(self.note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._rows) or action not in (
            "continue",
            "replay",
            "review",
            "export",
            "delete",
        )

    def ready(self, command: str) -> bool:
        record = self._rows[self._cursor].record if self._rows else None
        if command == "continue":
            return isinstance(record, Record) and not record.game.over
        return command not in ("replay", "review", "export") or isinstance(record, Record)

    @work
    async def on_mount(self) -> None:
        with suppress(Refusal):  # Listing the games has told why.
            self._today = await off_thread(partial(daily_status, date.today()))
            for line in self.query("#today").results(Prose):
                line.update(self._today.line())

    @on(GameList.OptionHighlighted)
    def _follow_cursor(self, event: GameList.OptionHighlighted) -> None:
        if event.option_index < len(self._rows):
            self._cursor = event.option_index
            record = self._rows[self._cursor].record
            self.say(str(record) if isinstance(record, Refusal) else "")
            self.refresh_commands()

    @on(GameList.OptionSelected)
    def _open_chosen(self) -> None:
        if self.is_active:
            self.action_continue() if self.ready("continue") else self.action_review()

    def action_continue(self) -> None:
        def resume(record: Record, path: Path) -> None:
            if record.game.over:
                raise Refusal(_("The game is already over."))
            self.app.play(*continue_game(path))

        self._with_record(resume)

    def action_review(self) -> None:
        if self._rows:
            self.attempt(lambda: self.app.analyse(open_for_review(self._rows[self._cursor].path)))

    action_replay = action_review

    def action_export(self) -> None:
        def export(record: Record, _path: Path) -> None:
            path = export_game(record, data_folder() / "exports")
            self.say(_("Exported to {file}", file=printable(str(path))))

        self._with_record(export)

    def action_delete(self) -> None:
        delete = partial(self._delete, self._rows[self._cursor])
        ask(self.app, lambda: _("Delete this game for good?"), delete)

    def _delete(self, row: GameRow) -> None:
        if self.attempt(partial(delete_game, row.path)):
            self._rows.remove(row)
            self._cursor = max(min(self._cursor, len(self._rows) - 1), 0)
            self.call_later(self.recompose)

    def _with_record(self, use: Callable[[Record, Path], object]) -> None:
        if self._rows:
            path = self._rows[self._cursor].path
            self.attempt(lambda: use(read_record(path), path))
