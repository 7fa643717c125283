"""The tab with the results against each level, and a chart of recent form."""

from collections.abc import Sequence

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import DataTable

from mustamaija_tui.app.statistics import opponent_name
from mustamaija_tui.storage.stats import Row
from mustamaija_tui.text.language import _, percent
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.ui.drawing.cells import fitted_name
from mustamaija_tui.ui.widgets.charts import Chart, Series
from mustamaija_tui.ui.widgets.controls import Prose

_FORM_WINDOW = 5
_NAME_WIDTH = 14


class ResultsView(Vertical):
    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__()
        self._rows = rows

    def compose(self) -> ComposeResult:
        if not self._rows:
            yield Prose(_("No finished games yet."), "empty")
            return
        table = DataTable[Text](cursor_type="row", id="results")
        figures = _("Seats"), _("Games"), _("Losses"), _("Streak"), _("Best")
        table.add_columns(*_cells(_("Name"), _("Against"), *figures))
        table.add_rows(map(_row_cells, self._rows))
        with Vertical(classes="tile", id="table"):
            yield table
            yield Prose(_("* Games with undo, hints or a deal seen before."), "muted")
        with Vertical(classes="tile", id="form"):
            title = _("Recent form: share of escapes, {n} games at a time", n=_FORM_WINDOW)
            yield Prose(title, "title")
            yield Chart(_recent_form(self._rows[0]))

    @on(DataTable.RowHighlighted)
    def _chart_the_row(self, event: DataTable.RowHighlighted) -> None:
        """Show the recent form of the highlighted row in the chart."""
        self.query_one(Chart).show(_recent_form(self._rows[event.cursor_row]))


def _cells(name: str, opponent: str, *figures: str) -> list[Text]:
    """The cells of one line of the table, with the figures aligned to the right."""
    return [Text(name), Text(opponent), *(Text(figure, justify="right") for figure in figures)]


def _row_cells(row: Row) -> list[Text]:
    """The cells for one player's results against one kind of opponent. A star marks aided games."""
    name = fitted_name(shown_name(row.name), _NAME_WIDTH)
    return _cells(
        f"* {name}" if row.assisted else name,
        opponent_name(row),
        str(row.seats),
        str(row.games),
        f"{row.losses} ({percent(row.losses / row.games)})",
        f"{row.streak:+}",
        str(row.best_streak),
    )


def _recent_form(row: Row) -> Series:
    """The share of games not lost, as a moving average over `_FORM_WINDOW` games."""
    ends = range(1, len(row.recent) + 1)
    windows = (row.recent[max(end - _FORM_WINDOW, 0) : end] for end in ends)
    shares = [sum(window) / len(window) for window in windows]
    return Series(shares, guides={share: percent(share) for share in (0, 0.5, 1)})
