"""The bare table, and the faces round it."""

from functools import lru_cache
from math import ceil, hypot

from textual.geometry import Region, Size

from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.board.layout import Plan
from mustamaija_tui.ui.drawing.art import blend, draw_portrait
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.colours import Colours

_ROUNDEST = 12  # The largest radius of the table's corners, in dots.
_RADIUS_PER_LINE = 0.7  # A lower table has smaller corners.
_LAMPLIGHT = "#e0a060"
_SHINE = 0.16  # How much of the lamplight the rim's outer edge catches.


@lru_cache(8)
def backdrop(
    room: Size, layout: Plan, colours: Colours, faces: tuple[tuple[SeatLabel, str], ...]
) -> Canvas:
    """The picture of the bare table, with everyone's face round it in its mood."""
    canvas = Canvas(room, colours)
    canvas.stamp(0, 0, _bare_table(room, layout.table, colours))
    for label, mood in faces:
        face = layout.seats[label.seat].face
        if face and colours.pictures:
            draw_portrait(canvas, face.x, face.y, label, mood)
    return canvas


@lru_cache(2)
def _bare_table(room: Size, table: Region, colours: Colours) -> Canvas:
    """The picture of felt inside a wooden rim with rounded corners.

    It is made of dots, each a column wide and half a line high.
    """
    canvas = Canvas(room, colours, colours.room)
    if not colours.pictures:
        canvas.box(table, ink=colours.line, paper=colours.felt)
        return canvas
    half_width = table.width / 2
    half_height = table.height  # In dots, of which a line has two.
    middle_x = table.x + half_width
    middle_y = 2 * table.y + half_height
    radius = min(_RADIUS_PER_LINE * table.height, _ROUNDEST)
    # A dot's colour by its depth from the table's edge: outside, outer rim, inner rim, felt.
    colour_by_depth = ("", blend(colours.rim, _LAMPLIGHT, _SHINE), colours.rim, colours.felt)
    deepest = len(colour_by_depth) - 1

    def dot(x: int, y: int) -> str:
        """The colour of a dot.

        The rounded table is every point within `radius` of a smaller, square-cornered rectangle.
        `beyond_x` and `beyond_y` are how far outside that rectangle the dot's middle is.
        """
        beyond_x = max(abs(x + 0.5 - middle_x) - half_width + radius, 0)
        beyond_y = max(abs(y + 0.5 - middle_y) - half_height + radius, 0)
        depth = ceil(radius - hypot(beyond_x, beyond_y))
        return colour_by_depth[min(max(depth, 0), deepest)]

    rows = [[dot(x, y) for x in range(room.width)] for y in range(2 * room.height)]
    canvas.pixels(0, 0, rows)
    return canvas
