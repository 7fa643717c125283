"""The map of the tour: a series of places, called stops, at which the player plays in turn."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup
from textual.geometry import Region, Size, clamp

from mustamaija_tui.app.tour import StopState, Tour, stops
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.drawing.art import draw_picture, pictures
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import width_of
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.company import Company
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose
from mustamaija_tui.ui.widgets.frame import NoteLine

_STOP_SIZE = Size(12, 4)
_ROAD_WIDTH = 6
_ROAD_OVERLAP = 4  # Columns of the road that lie under the picture where it starts.
_SIGNS = {StopState.SURVIVED: "✓", StopState.CURRENT: "●"}  # A closed stop shows its number.


class Map(Painted):
    """The stops' pictures, on a road that zigzags from left to right."""

    def __init__(self, tour: Tour) -> None:
        super().__init__()
        self._tour = tour
        self.chosen = 0  # The index of the stop that is pointed at.

    def paint(self, canvas: Canvas) -> None:
        for index in range(len(stops())):
            self._paint_stop(canvas, index)

    def _paint_stop(self, canvas: Canvas, index: int) -> None:
        """Draw one stop: the road to the next stop, the picture, and the clickable label."""
        stop = stops()[index]
        state = self._tour.state_of(stop)
        colours = canvas.colours
        last = len(stops()) - 1
        on_lower_row = index % 2 == 1
        x = index * (canvas.width - _STOP_SIZE.width) // last  # The stops are evenly spread.
        top = 1 + _STOP_SIZE.height if on_lower_row else 1  # Line 0 has the upper row's labels.
        place = Region(x, top, *_STOP_SIZE)
        ink = colours.muted if state is StopState.CLOSED else colours.text
        if index < last:
            _draw_road(canvas, place, down=not on_lower_row, travelled=state is StopState.SURVIVED)
        if colours.pictures and stop.id in pictures():
            draw_picture(canvas, x, place.y, stop.id)
        else:
            canvas.box(place, ink=ink)
        label = f" {_SIGNS.get(state, index + 1)} {_(stop.place)} "
        width = width_of(label)
        left = clamp(x + (place.width - width) // 2, 0, canvas.width - width)
        y = place.bottom if on_lower_row else 0
        if index == self.chosen:
            canvas.write(left, y, label, colours.accent, style="bold reverse")
        else:
            canvas.write(left, y, label, ink)
        canvas.spot(place.union(Region(left, y, width, 1)), f"screen.point({index})")


def _draw_road(canvas: Canvas, start: Region, down: bool, travelled: bool) -> None:
    """Draw the road from the picture at `start`: first to the right, and then down or up.

    A road that has been travelled is a solid line, and the others are dotted.
    """
    ink = canvas.colours.accent if travelled else canvas.colours.muted
    across = "─" if travelled else "┄"
    upright = "│" if travelled else "┆"
    y = start.y + (2 if down else 1)
    corner = "╮" if down else "╯"
    # The road begins and ends inside the stops' pictures, which are drawn over it afterwards.
    end = canvas.write(start.right - _ROAD_OVERLAP, y, across * _ROAD_WIDTH + corner, ink)
    for step in range(1, _STOP_SIZE.height):
        canvas.write(end - 1, y + (step if down else -step), upright, ink)


class TourScreen(Page[None]):
    HEADING = N_("The tour")
    BINDINGS = [
        *bind("back settings", footer=True),
        *bind("menu"),
        *(Binding(str(n + 1), f"point({n})", show=False) for n in range(9)),
        Binding("left,up", "step(-1)", show=False),
        Binding("right,down", "step(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._tour = Tour(playing(self.app.settings))
        self._chosen = stops().index(self._tour.current)

    def content(self) -> ComposeResult:
        with Container(classes="tour"):
            yield Map(self._tour)
            yield Prose(id="story", classes="heading")
            yield Company()
            yield Prose(id="terms")
            yield HorizontalGroup(ActionButton("", "sit_down"), classes="buttons")
        yield NoteLine(self.note)
        self.call_next(self.action_step, 0)  # A step of 0 fills the widgets for the chosen stop.

    def other_keys(self) -> list[tuple[str, str]]:
        return [("← → 1-9", _("Move")), ("Enter", _("Sit down"))]

    def action_step(self, by: int) -> None:
        """Highlight the next stop (`by` is 1) or the previous one (-1)."""
        self.action_point(self._chosen + by)

    def action_point(self, number: int) -> None:
        """Highlight the stop with this index, and show its story, players and rules."""
        self._chosen = clamp(number, 0, len(stops()) - 1)
        road = self.query_one(Map)
        road.chosen = self._chosen
        road.repaint()
        stop = stops()[self._chosen]
        self.query_one("#story", Prose).update(_(stop.story))
        self.query_one(Company).show(stop.players)
        self.query_one("#terms", Prose).update(stop.terms)
        self.query_one(ActionButton).show(self._tour.invitation(stop))

    def action_sit_down(self) -> None:
        """Start the game at the highlighted stop, or say why it cannot be played."""
        stop = stops()[self._chosen]
        self.attempt(lambda: self.app.go_to(self._tour.sit_down(stop)))
