"""The table itself: felt inside a wooden rim."""

from functools import lru_cache
from math import hypot

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.colours import Colours

_RIM = 2  # In dots, which are a column wide and half a line high.
_ROUNDNESS = 0.36


@lru_cache(2)
def backdrop(room: Size, table: Region, colours: Colours) -> Canvas:
    canvas = Canvas(room, colours)
    if not colours.pictures:
        return canvas
    middle_x, middle_y = table.x + table.width / 2, 2 * table.y + table.height
    radius = _ROUNDNESS * 2 * table.height

    def dot(x: int, y: int) -> str:
        beyond_x = max(abs(x + 0.5 - middle_x) - table.width / 2 + radius, 0)
        beyond_y = max(abs(y + 0.5 - middle_y) - table.height + radius, 0)
        depth = radius - hypot(beyond_x, beyond_y)
        return "" if depth > _RIM else colours.rim if depth > 0 else colours.room

    canvas.pixels(0, 0, [[dot(x, y) for x in range(room.width)] for y in range(2 * room.height)])
    return canvas
