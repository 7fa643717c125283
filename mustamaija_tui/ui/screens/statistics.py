"""How each person has fared against each level."""

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical

from mustamaija_tui.storage.stats import RECENT_GAMES, Row, Statistics, statistics
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.numbers import percent
from mustamaija_tui.text.players import KIND_NAMES, shown_name
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.scene import Page
from mustamaija_tui.ui.widgets.bars import NoteLine
from mustamaija_tui.ui.widgets.chart import Chart
from mustamaija_tui.ui.widgets.forms import Prose
from mustamaija_tui.ui.widgets.rows import Column, Rows

_FORM_WINDOW = 5


class StatisticsScreen(Page):
    BINDINGS = bind("back")
    FOOTER = "back"

    def __init__(self) -> None:
        super().__init__()
        self._found: Statistics | None = None
        self._rows = Rows(
            [
                Column(0, lambda: _("Name")),
                Column(12, lambda: _("Against")),
                Column(7, lambda: _("Seats")),
                Column(6, lambda: _("Games")),
                Column(12, lambda: _("Losses")),
                Column(7, lambda: _("Streak")),
                Column(6, lambda: _("Best")),
            ],
            lambda: len(self._found.rows) if self._found else 0,
            self._cells,
            empty=lambda: _("No finished games yet.") if self._found else _("Reading the games…"),
        )

    @property
    def heading(self) -> str:
        if self._found is None:
            return _("Statistics")
        games = self._found.games
        return ngettext("Statistics: {n} finished game", "Statistics: {n} finished games", games)

    def content(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield self._rows
            yield Prose(lambda: _("* Games with undo, hints or a deal seen before."), "muted")
            yield Chart(self._chart_title, self._form, slots=lambda: RECENT_GAMES)
        yield NoteLine()

    @work
    async def on_mount(self) -> None:
        self._found = await off_thread(statistics)
        if skipped := self._found.skipped:
            count = ngettext("{n} file was skipped.", "{n} files were skipped.", len(skipped))
            self.say(f"{count} {skipped[0]}")
        self.restyle()

    def on_rows_moved(self) -> None:
        self.query_one(Chart).repaint()

    @property
    def _row(self) -> Row | None:
        cursor = self._rows.cursor
        return self._found.rows[cursor] if self._found and cursor is not None else None

    def _cells(self, index: int) -> list[str]:
        assert self._found
        row = self._found.rows[index]
        return [
            "* " * row.assisted + shown_name(row.name),
            _("Human") if row.opponent == "human" else _(KIND_NAMES[row.opponent]),
            str(row.seats),
            str(row.games),
            f"{row.losses} ({percent(row.losses / row.games)})",
            f"{row.streak:+}",
            str(row.best_streak),
        ]

    def _chart_title(self) -> str:
        title = _("Recent form: share of escapes, {n} games at a time", n=_FORM_WINDOW)
        return title if self._row else ""

    def _form(self) -> list[float]:
        recent = self._row.recent if self._row else ()
        windows = (recent[max(end - _FORM_WINDOW, 0) : end] for end in range(1, len(recent) + 1))
        return [sum(window) / len(window) for window in windows]
