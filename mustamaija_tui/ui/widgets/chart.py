"""A column chart of chances, from 0 to 100%."""

from collections.abc import Callable, Container, Sequence

from mustamaija_tui.text.numbers import percent
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.widgets.painted import Painted

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 6


class Chart(Painted):
    """`slots` columns share the width, so that a chart being filled in does not shift about."""

    def __init__(
        self,
        title: Callable[[], str],
        values: Callable[[], Sequence[float]],
        *,
        slots: Callable[[], int] = int,
        marked: Callable[[], Container[int]] = tuple,
        pointer: Callable[[], int | None] = lambda: None,
    ) -> None:
        super().__init__()
        self._title, self._values, self._slots = title, values, slots
        self._marked, self._pointer = marked, pointer

    def paint(self, canvas: Canvas) -> None:
        colours, values = canvas.colours, self._values()
        canvas.prose(0, 0, self._title(), style="bold")
        rows, room = canvas.height - 2, canvas.width - _AXIS
        if not values or rows < 1:
            return
        labels = {(rows + 1) // 2: percent(0.5), rows: percent(0), 1: percent(1)}
        for y in range(1, rows + 1):
            label = labels.get(y, "")
            canvas.write(0, y, f"{label:>5}{'┤' if label else '│'}", colours.muted)
        slots = max(self._slots(), len(values))
        step = min(room / slots, 6) if slots > room else min(room // slots, 6)
        width, marked = max(int(step) - 1, 1), self._marked()
        # Where columns share a cell, the marked ones go last and so stay in sight.
        for index in sorted(range(len(values)), key=lambda index: index in marked):
            x, ink = _AXIS + int(index * step), colours.alert if index in marked else colours.line
            eighths = max(round(values[index] * rows * 8), 1)
            for row in range(rows):
                block = _EIGHTHS[min(max(eighths - row * 8, 0), 8)]
                canvas.write(x, rows - row, block * width, ink)
            if index in marked:
                sign = "▲" if index == self._pointer() else "!"
                canvas.write(x + (width - 1) // 2, rows + 1, sign, colours.alert, style="bold")
