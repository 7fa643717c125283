"""A row of the faces of the computer players whom the player is about to meet."""

from collections.abc import Sequence

from textual.geometry import Region

from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import CHARACTERS, SeatLabel, seat_labels
from mustamaija_tui.ui.drawing.art import PORTRAIT, draw_portrait
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_NARROWEST_WITH_HABITS = 20
_WIDEST = 26


class Company(Painted):
    """A row of faces. Where there is room, each one's level and habit stand beside it."""

    DEFAULT_CSS = "Company { height: 5; }"

    def __init__(self, players: Sequence[Player] = ()) -> None:
        super().__init__()
        self._players = players

    def show(self, players: Sequence[Player]) -> None:
        self._players = players
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        labels = seat_labels(self._players)
        width = min(canvas.width // max(len(labels), 1), _WIDEST)
        margin = (canvas.width - width * len(labels)) // 2
        for label in labels:
            left = margin + width * label.seat
            if width >= _NARROWEST_WITH_HABITS:
                _draw_with_words_beside(canvas, label, left, width, with_habit=len(labels) > 1)
            else:
                _draw_with_name_below(canvas, label, left, width)


def _draw_with_name_below(canvas: Canvas, label: SeatLabel, left: int, width: int) -> None:
    if canvas.colours.pictures:
        draw_portrait(canvas, left + (width - PORTRAIT.width) // 2, 0, label)
    ink = canvas.colours.seats[label.seat + 1]  # Colour 0 is kept for the human player.
    canvas.centre(PORTRAIT.height, label.name, ink, "bold", Region(left, 0, width, 1))


def _draw_with_words_beside(
    canvas: Canvas, label: SeatLabel, left: int, width: int, with_habit: bool
) -> None:
    if canvas.colours.pictures:
        draw_portrait(canvas, left, 0, label)
    x = left + PORTRAIT.width + 1
    ink = canvas.colours.seats[label.seat + 1]  # Colour 0 is kept for the human player.
    canvas.write(x, 0, label.name, ink, style="bold")
    canvas.write(x, 1, label.level, canvas.colours.muted)
    if with_habit:
        habit = _(CHARACTERS[label.animal].habit)
        for y, line in enumerate(wrapped(habit, width - PORTRAIT.width - 2), 2):
            canvas.write(x, y, line)
