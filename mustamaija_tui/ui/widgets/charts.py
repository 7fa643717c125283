"""Charts in eighths of a cell. Textual's Sparkline has no fixed scale, labels or pointer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from textual.geometry import Region

from mustamaija_tui.ui.drawing.art import blend
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import width_of
from mustamaija_tui.ui.drawing.painted import Painted

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_COLUMN = 7
_FADE = 0.7  # How near to the paper the ink comes at the foot of a chart.


@dataclass(frozen=True, slots=True)
class Series:
    """Values from `low` to `high`; None is not known yet. `guides` label some heights."""

    values: Sequence[float | None] = ()
    low: float = 0
    high: float = 1
    guides: Mapping[float, str] = field(default_factory=dict)

    def share(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


class Chart(Painted):
    """An area chart, stretched to the full width."""

    PAPER = "panel"

    def __init__(self, series: Series, id: str | None = None) -> None:
        super().__init__(id=id)
        self.series = series

    @property
    def left(self) -> int:
        """The columns that the guides' labels take."""
        return max((width_of(label) + 1 for label in self.series.guides.values()), default=0)

    def show(self, series: Series) -> None:
        self.series = series
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        area = self.paint_guides(canvas, range(canvas.height))
        for x in range(area.width) if self.series.values else ():
            value = self.value_at(x / max(area.width - 1, 1))
            self.paint_column(canvas, area, x, value, canvas.colours.accent)

    def value_at(self, along: float) -> float | None:
        """`along` runs from 0 to 1. Between two values the chart slopes."""
        values = self.series.values
        index, part = divmod(along * (len(values) - 1), 1)
        left, right = values[int(index)], values[min(int(index) + 1, len(values) - 1)]
        if left is None or right is None:
            return right if part > 0.5 else left
        return left + (right - left) * part

    def paint_guides(self, canvas: Canvas, rows: range) -> Region:
        """Draw the labelled guide lines, and return the area that is left for the values."""
        series, colours = self.series, canvas.colours
        left, height = self.left, max(len(rows), 1)
        lines = {
            rows.start + min(int((1 - series.share(value)) * height), height - 1): label
            for value, label in series.guides.items()
        }
        for y, label in lines.items():
            canvas.write(left - 1 - width_of(label), y, label, colours.muted)
            canvas.write(left, y, "┄" * (canvas.width - left), colours.line)
        return Region(left, rows.start, canvas.width - left, height)

    def paint_column(
        self, canvas: Canvas, area: Region, x: int, value: float | None, ink: str, width: int = 1
    ) -> None:
        if value is None:
            return
        eighths = max(round(self.series.share(value) * area.height * 8), 1)
        for row in range((eighths + 7) // 8):
            fade = _FADE * (1 - (row + 1) / area.height) if canvas.colours.pictures else 0
            block = _EIGHTHS[min(eighths - row * 8, 8)]
            shade = blend(ink, canvas.paper, fade)
            canvas.write(area.x + x, area.bottom - 1 - row, block * width, shade)


class Columns(Chart):
    """A column for each value, the latest ones if not all fit. A wide one has its number below."""

    def paint(self, canvas: Canvas) -> None:
        values = self.series.values
        room = canvas.width - self.left + 1
        step = min(max(room // max(len(values), 1), 2), _WIDEST_COLUMN)
        numbered = bool(values) and step > 3
        area = self.paint_guides(canvas, range(canvas.height - numbered))
        for index, value in enumerate(values[-max(room // step, 1) :]):
            self.paint_column(canvas, area, index * step, value, canvas.colours.seats[0], step - 1)
            if numbered and value is not None:
                canvas.write(area.x + index * step, area.bottom, f"{value:^{step - 1}.0f}")
