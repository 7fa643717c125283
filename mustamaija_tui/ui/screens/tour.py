"""The tour's map, and the faces of those who wait at a table."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup
from textual.geometry import Region, Size, clamp

from mustamaija_tui.app.tour import Tour, stops
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import CHARACTERS, seat_labels
from mustamaija_tui.ui.drawing.art import PORTRAIT, draw_picture, draw_portrait, pictures
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose
from mustamaija_tui.ui.widgets.frame import NoteLine

_PLACE = Size(12, 4)
_NARROWEST_WITH_HABITS, _WIDEST = 20, 26


class Company(Painted):
    """Where there is room, each one's level and habit stand beside the face."""

    DEFAULT_CSS = "Company { height: 5; }"

    def __init__(self, players: Sequence[Player] = ()) -> None:
        super().__init__()
        self._players = players

    def show(self, players: Sequence[Player]) -> None:
        self._players = players
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        colours, labels = canvas.colours, seat_labels(self._players)
        width = min(canvas.width // max(len(labels), 1), _WIDEST)
        beside = width >= _NARROWEST_WITH_HABITS
        for label in labels:
            x = (canvas.width - width * len(labels)) // 2 + width * label.seat
            ink = colours.seats[label.seat + 1]  # The first seat will be the player's.
            if colours.pictures:
                draw_portrait(canvas, x if beside else x + (width - PORTRAIT.width) // 2, 0, label)
            if not beside:
                canvas.centre(PORTRAIT.height, label.name, ink, "bold", Region(x, 0, width, 1))
                continue
            x += PORTRAIT.width + 1
            canvas.write(x, 0, label.name, ink, style="bold")
            canvas.write(x, 1, label.level, colours.muted)
            habit = _(CHARACTERS[label.animal].habit) if len(labels) > 1 else ""
            for y, line in enumerate(wrapped(habit, width - PORTRAIT.width - 2), 2):
                canvas.write(x, y, line)


class Map(Painted):
    """The road zigzags from left to right."""

    def __init__(self, tour: Tour) -> None:
        super().__init__()
        self._tour, self.chosen = tour, 0

    def paint(self, canvas: Canvas) -> None:
        colours, passed, last = canvas.colours, self._tour.passed, len(stops()) - 1
        for number, stop in enumerate(stops()):
            low = number % 2
            x = number * (canvas.width - _PLACE.width) // last
            place = Region(x, 1 + low * _PLACE.height, *_PLACE)
            ink = colours.muted if number > passed else colours.text
            if number < last:
                _draw_road(canvas, place, down=not low, travelled=number < passed)
            if colours.pictures and stop.id in pictures():
                draw_picture(canvas, x, place.y, stop.id)
            else:
                canvas.box(place, ink=ink)
            sign = "✓" if number < passed else "●" if number == passed else number + 1
            label = f" {sign} {_(stop.place)} "
            width = width_of(label)
            left = clamp(x + (place.width - width) // 2, 0, canvas.width - width)
            style = "bold reverse" if number == self.chosen else ""
            y = place.bottom if low else 0
            canvas.write(left, y, label, colours.accent if style else ink, style=style)
            canvas.spot(place.union(Region(left, y, width, 1)), f"screen.point({number})")


def _draw_road(canvas: Canvas, start: Region, down: bool, travelled: bool) -> None:
    ink = canvas.colours.accent if travelled else canvas.colours.muted
    across, upright = ("─", "│") if travelled else ("┄", "┆")
    y = start.y + (2 if down else 1)
    end = canvas.write(start.right - 4, y, across * 6 + ("╮" if down else "╯"), ink)
    for step in range(1, 4):  # Both ends go under the pictures.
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
        self._tour = Tour()
        self._chosen = stops().index(self._tour.current)

    def content(self) -> ComposeResult:
        with Container(classes="tour"):
            yield Map(self._tour)
            yield Prose(id="story", classes="heading")
            yield Company()
            yield Prose(id="terms")
            yield HorizontalGroup(ActionButton("", "sit_down"), classes="buttons")
        yield NoteLine(self.note)
        self.call_next(self.action_step, 0)

    def other_keys(self) -> list[tuple[str, str]]:
        return [("← → 1-9", _("Move")), ("Enter", _("Sit down"))]

    def action_step(self, by: int) -> None:
        self.action_point(self._chosen + by)

    def action_point(self, number: int) -> None:
        road = self.query_one(Map)
        road.chosen = self._chosen = clamp(number, 0, len(stops()) - 1)
        road.repaint()
        stop = stops()[self._chosen]
        self.query_one("#story", Prose).update(_(stop.story))
        self.query_one(Company).show(stop.players)
        self.query_one("#terms", Prose).update(stop.terms)
        goes_on = stop.unfinished(self.app.settings.name)
        offer = _("Continue the evening") if goes_on else _("Sit down")
        self.query_one(ActionButton).show(_("Locked") if self._tour.hindrance(stop) else offer)

    def action_sit_down(self) -> None:
        stop, name = stops()[self._chosen], self.app.settings.name
        self.attempt(lambda: self.app.play(*self._tour.sit_down(stop, name)))
