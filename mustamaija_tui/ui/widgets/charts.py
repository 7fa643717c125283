"""Charts drawn with block characters, which give eight steps of height in each cell.

Textual's Sparkline is not used, because it has no fixed scale, labels or pointer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from textual.geometry import Region, clamp

from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import width_of
from mustamaija_tui.ui.drawing.colours import blend
from mustamaija_tui.ui.drawing.painted import Painted

_EIGHTHS = " ▁▂▃▄▅▆▇█"
# The steps from one column of a chart to the next, which include a gap of one cell.
_NARROWEST_STEP = 2
_NARROWEST_NUMBERED_STEP = 4
_WIDEST_STEP = 7
_FADE = 0.7  # How near to the paper the ink comes at the foot of a chart.


@dataclass(frozen=True, slots=True)
class Series:
    """The values that a chart shows, and its scale."""

    values: Sequence[float | None] = ()  # None is a value that is not known yet.
    low: float = 0  # The value at the foot of the chart.
    high: float = 1  # The value at its top.
    guides: Mapping[float, str] = field(default_factory=dict)  # Labels for lines at some values.

    def share(self, value: float) -> float:
        """How high up the chart a value is, from 0 to 1."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


class Chart(Painted):
    """An area chart, stretched to the full width."""

    PAPER = "panel"

    def __init__(self, series: Series, id: str | None = None) -> None:
        super().__init__(id=id)
        self.series = series

    @property
    def left(self) -> int:
        """How many columns the guides' labels take at the left of the chart."""
        return max((width_of(label) + 1 for label in self.series.guides.values()), default=0)

    def show(self, series: Series) -> None:
        self.series = series
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        area = self.paint_guides(canvas, range(canvas.height))
        if not self.series.values:
            return
        for x in range(area.width):
            along = x / max(area.width - 1, 1)
            value = self.value_at(along)
            self.paint_column(canvas, area, x, value, canvas.colours.accent)

    def value_at(self, along: float) -> float | None:
        """The value at `along`, from 0 (left edge) to 1 (right edge), by linear interpolation."""
        values = self.series.values
        index, fraction = divmod(along * (len(values) - 1), 1)
        left = values[int(index)]
        right = values[min(int(index) + 1, len(values) - 1)]
        if left is None or right is None:  # One neighbour is unknown, so use the nearer one.
            return right if fraction > 0.5 else left
        return left + (right - left) * fraction

    def paint_guides(self, canvas: Canvas, rows: range) -> Region:
        """Draw the labelled guide lines, and return the area that is left for the values."""
        left = self.left
        height = max(len(rows), 1)
        labels: dict[int, str] = {}  # By line, since two guides may fall on the same one.
        for value, label in self.series.guides.items():
            from_top = int((1 - self.series.share(value)) * height)
            labels[rows.start + min(from_top, height - 1)] = label
        for y, label in labels.items():
            canvas.write(left - 1 - width_of(label), y, label, canvas.colours.muted)
            canvas.write(left, y, "┄" * (canvas.width - left), canvas.colours.line)
        return Region(left, rows.start, canvas.width - left, height)

    def paint_column(
        self, canvas: Canvas, area: Region, x: int, value: float | None, ink: str, width: int = 1
    ) -> None:
        """Draw one value as a column, `x` cells into the area. It fades towards its foot."""
        if value is None:
            return
        # The column's height, in eighths of a cell. Even the lowest value gets one.
        eighths = max(round(self.series.share(value) * area.height * 8), 1)
        for row in range(ceil(eighths / 8)):  # Row 0 is at the foot.
            share_of_height = (row + 1) / area.height
            # A theme without pictures has too few colours for fading.
            fade = _FADE * (1 - share_of_height) if canvas.colours.pictures else 0
            eighths_left = eighths - row * 8
            block = _EIGHTHS[min(eighths_left, 8)]
            shade = blend(ink, canvas.paper, fade)
            canvas.write(area.x + x, area.bottom - 1 - row, block * width, shade)


class Columns(Chart):
    """A bar chart. If not all values fit, the latest are shown. Wide bars get a number below."""

    def paint(self, canvas: Canvas) -> None:
        values = self.series.values
        # A step is one column and the gap after it. The last column needs no gap, hence the 1.
        room = canvas.width - self.left + 1
        step = clamp(room // max(len(values), 1), _NARROWEST_STEP, _WIDEST_STEP)
        width = step - 1
        numbered = bool(values) and step >= _NARROWEST_NUMBERED_STEP
        height = canvas.height - 1 if numbered else canvas.height
        area = self.paint_guides(canvas, range(height))
        most_columns = max(room // step, 1)
        for index, value in enumerate(values[-most_columns:]):
            x = index * step
            self.paint_column(canvas, area, x, value, canvas.colours.seats[0], width)
            if numbered and value is not None:
                canvas.write(area.x + x, area.bottom, f"{value:^{width}.0f}")
