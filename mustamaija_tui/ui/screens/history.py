"""Past and unfinished games. Only the files of the rows in sight are read."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical

from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.games import continue_game, delete_game, export_game, stored_games
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.players import shown_names
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.canvas import fitted_name
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.confirm import Confirm
from mustamaija_tui.ui.screens.scene import Page
from mustamaija_tui.ui.widgets.bars import NoteLine
from mustamaija_tui.ui.widgets.rows import Column, Rows


class HistoryScreen(Page):
    BINDINGS = bind("back continue replay review export delete")
    FOOTER = "back continue replay review export delete"

    def __init__(self) -> None:
        super().__init__()
        self._paths = stored_games()
        self._read = lru_cache(200)(_record_or_refusal)
        columns = [Column(17, lambda: _("When")), Column(0, lambda: _("Who"))]
        self._rows = Rows(
            [*columns, Column(28, lambda: _("Result"))],
            lambda: len(self._paths),
            self._cells,
            empty=lambda: _("No games yet. Every game that you play is kept here."),
        )

    @property
    def heading(self) -> str:
        return ngettext("History: {n} game", "History: {n} games", len(self._paths))

    def content(self) -> ComposeResult:
        yield Vertical(self._rows, classes="page")
        yield NoteLine()

    def ready(self, command: str) -> bool:
        record = self._read(path) if (path := self._path) else None
        if command == "continue":
            return isinstance(record, Record) and not record.game.over
        if command == "delete":
            return record is not None
        return command not in ("replay", "review", "export") or isinstance(record, Record)

    def on_rows_moved(self) -> None:
        record = self._read(path) if (path := self._path) else None
        self.say(str(record) if isinstance(record, Refusal) else "")
        self.restyle()

    def on_rows_chosen(self) -> None:
        self.action_continue() if self.ready("continue") else self.action_replay()

    def action_continue(self) -> None:
        def resume(record: Record, path: Path) -> None:
            if record.game.over:
                raise Refusal(_("The game is already over."))
            self.mustamaija.play(*continue_game(path))

        self._with_record(resume)

    def action_replay(self) -> None:
        from mustamaija_tui.ui.screens.replay import ReplayScreen

        self._with_record(lambda record, _path: self.app.push_screen(ReplayScreen(record)))

    def action_review(self) -> None:
        from mustamaija_tui.ui.screens.review import ReviewScreen

        self._with_record(lambda record, _path: self.app.push_screen(ReviewScreen(record)))

    def action_export(self) -> None:
        def export(record: Record, _path: Path) -> None:
            path = export_game(record, data_folder() / "exports")
            self.say(_("Exported to {file}", file=printable(str(path))))

        self._with_record(export)

    def action_delete(self) -> None:
        def delete(path: Path) -> None:
            delete_game(path)
            self._paths.remove(path)
            self.restyle()

        if path := self._path:
            agreed = partial(self.attempt, partial(delete, path))
            self.app.push_screen(Confirm(lambda: _("Delete this game for good?"), agreed))

    @property
    def _path(self) -> Path | None:
        return None if self._rows.cursor is None else self._paths[self._rows.cursor]

    def _with_record(self, use: Callable[[Record, Path], object]) -> None:
        if path := self._path:
            self.attempt(lambda: use(read_record(path), path))

    def _cells(self, row: int) -> tuple[str, str, str]:
        record = self._read(self._paths[row])
        if isinstance(record, Refusal):
            return "", printable(self._paths[row].name), _("cannot be read")
        when = f"{record.started:%Y-%m-%d %H:%M}" if record.started else ""
        names, loser = shown_names(p.name for p in record.players), record.game.state.loser
        if loser is None:
            result = _("unfinished, move {n}", n=len(record.game.steps) + 1)
        else:
            name = fitted_name(names[loser], 13 if record.assisted else 21)
            result = _("Maija: {name}", name=name)
        return when, ", ".join(names), result + (f" ({_('aided')})" if record.assisted else "")


def _record_or_refusal(path: Path) -> Record | Refusal:
    try:
        return read_record(path)
    except Refusal as refusal:
        return refusal
