"""The History's list of games, in which an evening opens to show the games inside it."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from mustamaija_tui.app.stored_games import HistoryRow, StoredGame, StoredMatch
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.widgets.controls import LazyRow, PointingList, columns

_SIGN_WIDTH = 1
_WHEN_WIDTH = 16
_MARK_WIDTH = 11
_GAPS = 4  # The spaces between the five columns.


class GameList(PointingList):
    """The list of stored matches and games.

    `opened` has the ids of the matches that are unfolded to show their games.
    """

    def __init__(self, rows: Sequence[HistoryRow], opened: set[str], cursor: int) -> None:
        super().__init__(id="games")
        self._opened = opened
        self.show(rows, cursor)

    def show(self, rows: Sequence[HistoryRow], cursor: int) -> None:
        """Show these rows, and stay scrolled to the same place."""
        scrolled_to = self.scroll_y
        self._rows = rows
        self.set_options(LazyRow(partial(self._line, row)) for row in rows)
        self.scroll_y = scrolled_to
        self.highlighted = cursor

    def redraw(self, index: int) -> None:
        self.replace_option_prompt_at_index(index, LazyRow(partial(self._line, self._rows[index])))

    def _line(self, row: HistoryRow, width: int) -> Content:
        """One row in columns. A match has an arrow that shows whether it is unfolded."""
        summary = row.summary()
        sign = ""
        if isinstance(row, StoredMatch):
            sign = "▼" if row.match.id in self._opened else "▸"
        elif isinstance(row, StoredGame) and row.game.target:
            # A game with a target is part of a match. It is indented, and its date is left out.
            _day, _space, clock = summary.when.partition(" ")
            summary = summary._replace(when=clock.rjust(_WHEN_WIDTH), who=f"  {summary.who}")
        return columns((sign, *summary), _widths(width))


def with_opened_games(rows: Sequence[HistoryRow], opened: set[str]) -> list[HistoryRow]:
    """The rows, with the games of each opened match after that match."""
    listed = []
    for row in rows:
        listed.append(row)
        if isinstance(row, StoredMatch) and row.match.id in opened:
            listed += row.games
    return listed


def column_headings(width: int) -> Content:
    return columns(("", _("When"), _("Who"), _("Result"), ""), _widths(width))


def _widths(total: int) -> tuple[int, ...]:
    """The columns' widths. Who played and the result share the room that the others leave."""
    shared = total - _SIGN_WIDTH - _WHEN_WIDTH - _MARK_WIDTH - _GAPS
    result = shared // 2
    return _SIGN_WIDTH, _WHEN_WIDTH, shared - result, result, _MARK_WIDTH
