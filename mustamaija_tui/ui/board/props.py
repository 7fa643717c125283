"""Drawing props: the small pictures that decorate the table at each place of the tour.

They keep clear of the cards and the seats. A picture is rows of letters, one for each dot.
"""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.art import draw_dots
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.colours import Colours

_LEAST_MARGIN = 7  # In fewer columns, too little of a prop would show to tell what it is.


def draw_far_props(canvas: Canvas, seats: Sequence[Region]) -> None:
    """Draw the props of the two top corners. One that would be behind a seat is left out."""
    scenery = canvas.colours.scenery
    if not scenery:
        return
    left = scenery.far_left.split()
    right = scenery.far_right.split()
    for x, picture in ((0, left), (canvas.width - _size(right).width, right)):
        region = Region(x, 0, *_size(picture))
        if not any(region.overlaps(seat) for seat in seats):
            draw_dots(canvas, x, 0, picture)


def draw_near_props(canvas: Canvas, bottom: int, cards_width: int) -> None:
    """Draw the ground and its props just above the line `bottom`, on each side of a row of cards.

    The middle stays bare, so that nothing shows between the cards or touches their edges.
    """
    margin = (canvas.width - cards_width) // 2 - 1
    if not canvas.colours.scenery or margin < _LEAST_MARGIN:
        return
    canvas.stamp(0, 0, _near_props(Size(canvas.width, bottom), canvas.colours, canvas.paper))
    if cards_width:  # Blank the middle again, where the cards will be.
        bare = Size(canvas.width - 2 * margin, bottom)
        canvas.stamp(margin, 0, Canvas(bare, canvas.colours, canvas.paper))


@lru_cache(4)
def _near_props(room: Size, colours: Colours, paper: str) -> Canvas:
    """The picture for `draw_near_props`. It is cached, because a hand is redrawn at every key."""
    assert colours.scenery
    canvas = Canvas(room, colours, paper)
    # The ground's pattern is repeated to fill the width.
    ground = [(row * room.width)[: room.width] for row in colours.scenery.ground.split()]
    left = colours.scenery.near_left.split()
    right = colours.scenery.near_right.split()
    for x, picture in ((0, ground), (0, left), (room.width - _size(right).width, right)):
        draw_dots(canvas, x, room.height - _size(picture).height, picture)
    return canvas


def _size(picture: Sequence[str]) -> Size:
    """The cells that a picture takes. A line holds two rows of dots."""
    return Size(len(picture[0]), len(picture) // 2)
