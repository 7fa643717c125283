"""A short list among other fields."""

from textual.geometry import Region

from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.widgets.rows import Rows


class FormRows(Rows):
    """Its cursor shows only while it has the focus, and the arrows lead on past its ends."""

    def on_mount(self) -> None:
        self.styles.height = self._count()

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.restyle()

    def paint(self, canvas: Canvas) -> None:
        if self.has_focus:
            super().paint(canvas)
            return
        for row in range(self._count()):
            style = "underline" if self.can_focus and self.points_at(str(row)) else ""
            self._draw_row(canvas, row, self._cells(row), "", style)
            canvas.spot(Region(0, row, canvas.width, 1), str(row))

    def action_step(self, by: int) -> None:
        if (self.cursor or 0) + by in range(self._count()):
            super().action_step(by)
        elif by > 0:
            self.screen.focus_next()
        else:
            self.screen.focus_previous()
