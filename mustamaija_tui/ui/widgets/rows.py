"""A list to choose from that asks only for the rows in sight, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.geometry import Region, clamp
from textual.message import Message

from mustamaija_tui.ui.canvas import Canvas, Spot, fitted
from mustamaija_tui.ui.widgets.painted import Painted


class Column(NamedTuple):
    """A `width` of 0 takes the room that the others leave."""

    width: int = 0
    heading: Callable[[], str] | None = None
    accent: bool = False


class Rows(Painted, can_focus=True):
    """With `one_click`, a click chooses a row; otherwise the first click moves the cursor to it."""

    BINDINGS = [
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "page(-1000000)", show=False),
        Binding("end", "page(1000000)", show=False),
        Binding("enter,space", "choose", show=False),
    ]

    class Moved(Message):
        pass

    class Chosen(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(
        self,
        columns: Sequence[Column],
        count: Callable[[], int],
        cells: Callable[[int], Sequence[str]],
        *,
        one_click: bool = False,
        empty: Callable[[], str] = str,
    ) -> None:
        super().__init__()
        self._columns, self._count, self._cells = columns, count, cells
        self._one_click, self._empty = one_click, empty
        self._cursor = self._top = 0
        self._header = int(any(column.heading for column in columns))

    @property
    def cursor(self) -> int | None:
        """The row under the cursor, unless there are no rows."""
        return min(self._cursor, self._count() - 1) if self._count() else None

    def move_to(self, index: int) -> None:
        self._cursor = clamp(index, 0, max(self._count() - 1, 0))
        self.repaint()
        self.post_message(self.Moved())

    def paint(self, canvas: Canvas) -> None:
        cursor, room = self.cursor, canvas.height - self._header
        if cursor is None:
            canvas.centre(canvas.height // 2, self._empty(), canvas.colours.muted)
            return
        self._top = min(clamp(self._top, cursor - room + 1, cursor), max(self._count() - room, 0))
        if self._header:
            headings = [column.heading() if column.heading else "" for column in self._columns]
            self._draw_row(canvas, 0, headings, canvas.colours.muted, "bold")
        for index in range(self._top, min(self._top + room, self._count())):
            y = self._header + index - self._top
            if index == cursor:
                canvas.write(0, y, "▸".ljust(canvas.width), canvas.colours.accent, style="reverse")
                self._draw_row(canvas, y, self._cells(index), canvas.colours.accent, "reverse bold")
            else:
                style = "underline" if self.points_at(str(index)) else ""
                self._draw_row(canvas, y, self._cells(index), "", style)
            canvas.spot(Region(0, y, canvas.width, 1), str(index))
        if self._top:
            self._draw_arrow(canvas, self._header, "▲", "page(-1)")
        if self._top + room < self._count():
            self._draw_arrow(canvas, canvas.height - 1, "▼", "page(1)")

    async def clicked(self, spot: Spot, event: events.Click) -> None:
        if not spot.action.isdigit():
            await self.run_action(spot.action)
            return
        index = int(spot.action)
        chosen = self._one_click or index == self.cursor
        self.move_to(index)
        if chosen:
            self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self.move_to(self._cursor + 1)

    def on_mouse_scroll_up(self) -> None:
        self.move_to(self._cursor - 1)

    def action_step(self, by: int) -> None:
        if self.cursor is not None:
            self.move_to((self.cursor + by) % self._count())

    def action_page(self, by: int) -> None:
        self.move_to(self._cursor + by * max(self.size.height - self._header, 1))

    def action_choose(self) -> None:
        if self.cursor is not None:
            self.post_message(self.Chosen(self.cursor))

    def _draw_row(self, canvas: Canvas, y: int, cells: Sequence[str], ink: str, style: str) -> None:
        x, spare = 2, canvas.width - 3 - sum(column.width + 1 for column in self._columns)
        for column, cell in zip(self._columns, cells, strict=True):
            width = column.width or spare
            own_ink = canvas.colours.accent if column.accent else ""
            canvas.prose(x, y, fitted(cell, width), ink or own_ink, style)
            x += width + 1

    def _draw_arrow(self, canvas: Canvas, y: int, sign: str, action: str) -> None:
        canvas.write(canvas.width - 2, y, f" {sign}", canvas.colours.accent)
        canvas.spot(Region(canvas.width - 2, y, 2, 1), action)
