"""The bare table, and the faces round it."""

from functools import lru_cache
from math import ceil, hypot

from textual.geometry import Region, Size

from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.board.layout import Plan
from mustamaija_tui.ui.board.props import draw_far_props
from mustamaija_tui.ui.drawing.art import draw_portrait, paints_by_letter
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.colours import Colours, blend

_ROUNDEST = 12  # The largest radius of the table's corners, in dots.
_RADIUS_PER_LINE = 0.7  # A lower table has smaller corners.
_LAMPLIGHT = "#e0a060"
_SHINE = 0.16  # How much of the lamplight the rim's outer edge catches.
_SHADOW = "#000000"
_GRAIN = 0.07  # How much darker every second plank is.


@lru_cache(8)
def backdrop(
    room: Size, layout: Plan, colours: Colours, faces: tuple[tuple[SeatLabel, str], ...]
) -> Canvas:
    """A picture of the empty table, with the players' faces round it.

    `faces` has each seat's label, with the name of the mood that its face shows.
    """
    canvas = Canvas(room, colours)
    canvas.stamp(0, 0, _bare_table(room, layout, colours))
    for label, mood in faces:
        face = layout.seats[label.seat].face
        if face and colours.pictures:
            draw_portrait(canvas, face.x, face.y, label, mood, face.height)
    return canvas


@lru_cache(2)
def _bare_table(room: Size, layout: Plan, colours: Colours) -> Canvas:
    """A picture of the table alone. At a place of the tour, it also has that place's scenery."""
    canvas = Canvas(room, colours, colours.room)
    if not colours.pictures:
        canvas.box(layout.table, ink=colours.line, paper=colours.felt)
        return canvas
    if colours.scenery:
        for y in range(room.height):
            canvas.write(0, y, " " * room.width, paper=sky_at(colours, y / room.height))
        draw_far_props(canvas, [seat.region for seat in layout.seats.values()])
    _draw_table(canvas, layout.table)
    return canvas


def sky_at(colours: Colours, depth: float) -> str:
    """The background colour round the table, at a `depth` from 0 (top) to 1 (bottom)."""
    return blend(colours.sky, colours.room, depth)


def dark_plank(colours: Colours) -> str:
    """The colour of every second plank, in a table that is made of planks."""
    return blend(colours.felt, _SHADOW, _GRAIN)


def _draw_table(canvas: Canvas, table: Region) -> None:
    """Draw the table's top inside a rim with rounded corners.

    It is made of dots, each a column wide and half a line high.
    """
    colours = canvas.colours
    half_width = table.width / 2
    half_height = table.height  # In dots, of which a line has two.
    middle_x = table.x + half_width
    middle_y = 2 * table.y + half_height
    largest_radius = colours.scenery.corners if colours.scenery else _ROUNDEST
    radius = min(_RADIUS_PER_LINE * table.height, largest_radius)
    edge_pattern = _edge_colours(colours)

    def dot(x: int, y: int) -> str:
        """The colour of a dot.

        The rounded table is every point within `radius` of a smaller, square-cornered rectangle.
        `beyond_x` and `beyond_y` are how far outside that rectangle the dot's middle is.
        """
        beyond_x = max(abs(x + 0.5 - middle_x) - half_width + radius, 0)
        beyond_y = max(abs(y + 0.5 - middle_y) - half_height + radius, 0)
        depth = ceil(radius - hypot(beyond_x, beyond_y))  # In dots, inwards from the table's edge.
        if depth <= 0:
            return ""  # The dot is outside the table, so it is not drawn.
        if depth == 1:
            return edge_pattern[(x + y) % len(edge_pattern)]
        if depth == 2:
            return colours.rim
        return _top_colour(colours, line=y // 2)

    rows = [[dot(x, y) for x in range(canvas.width)] for y in range(2 * canvas.height)]
    canvas.pixels(0, 0, rows)


def _edge_colours(colours: Colours) -> list[str]:
    """The colours of the dots that repeat round the rim's outer edge."""
    if colours.scenery:
        return [paints_by_letter()[letter] for letter in colours.scenery.edge]
    return [blend(colours.rim, _LAMPLIGHT, _SHINE)]


def _top_colour(colours: Colours, line: int) -> str:
    """The colour of the table's top on this screen line.

    A table of planks has horizontal stripes, each a whole number of lines high.
    """
    plank_height = colours.scenery.planks if colours.scenery else 0
    if plank_height and (line // plank_height) % 2 == 1:
        return dark_plank(colours)
    return colours.felt
