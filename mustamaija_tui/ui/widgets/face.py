"""A person's portrait, with a few words beside it."""

from textual.geometry import Region

from mustamaija_tui.ui.drawing.art import PORTRAIT, draw_picture
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_GAP = 2


class Face(Painted):
    """A portrait with a title and a text on its right. A click on it runs the `action`, if any."""

    DEFAULT_CSS = "Face { height: 4; }"

    def __init__(self, action: str = "") -> None:
        super().__init__()
        self._action = action
        self._portrait: int | None = None
        self._title = ""
        self._text = ""

    def show(self, portrait: int | None, title: str, text: str) -> None:
        self._portrait = portrait
        self._title = title
        self._text = text
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self._portrait is None:
            return
        colours = canvas.colours
        room = canvas.width - PORTRAIT.width - _GAP
        lines = wrapped(self._text, room)
        width = PORTRAIT.width + _GAP + max(width_of(line) for line in (self._title, *lines))
        left = max((canvas.width - width) // 2, 0)
        if colours.pictures:
            draw_picture(canvas, left, 0, f"person-{self._portrait}", colours.seats[0])
        x = left + PORTRAIT.width + _GAP
        canvas.write(x, 1, self._title, colours.seats[0], style="bold")
        for y, line in enumerate(lines, 2):
            canvas.write(x, y, line, colours.muted)
        if self._action:
            canvas.spot(Region(left, 0, width, PORTRAIT.height), self._action)
