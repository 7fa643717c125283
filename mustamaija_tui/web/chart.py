"""The shapes of the review's chart, in which a player's chance rises and falls through a game."""

from typing import NamedTuple

from mustamaija_tui.app.recap import Recap

WIDTH = 260
HEIGHT = 72
MARGIN = 12  # Room round the line for a dot at its very edge.


class Point(NamedTuple):
    """A place in the chart. As in SVG, `y` grows downwards."""

    x: int
    y: int


class Chart(NamedTuple):
    """The values of the chart's SVG attributes."""

    view_box: str
    even_line: str  # The guide at a chance of one half.
    line: str
    dots: list[Point]  # One for each moment of the story, in the order in which they are told.


def chart_of(recap: Recap) -> Chart | None:
    """The chart of a game. It is None if the game has too few moves to make a line."""
    moves = len(recap.chances) - 1
    if moves < 1:
        return None
    points = [
        Point(round(WIDTH * number / moves), round(HEIGHT * (1 - chance)))
        for number, chance in enumerate(recap.chances)
    ]
    return Chart(
        view_box=f"{-MARGIN} {-MARGIN} {WIDTH + 2 * MARGIN} {HEIGHT + 2 * MARGIN}",
        even_line=f"M0 {HEIGHT // 2} H{WIDTH}",
        line=" ".join(f"{point.x},{point.y}" for point in points),
        dots=[points[moment.number] for moment in recap.points],
    )
