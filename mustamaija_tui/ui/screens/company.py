"""The faces of those who wait at a table."""

from collections.abc import Sequence

from textual.geometry import Region

from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.players import CHARACTERS, seat_labels
from mustamaija_tui.ui.drawing.art import PORTRAIT, draw_portrait
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted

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
            habit = CHARACTERS[label.animal].habit if len(labels) > 1 else ""
            for y, line in enumerate(wrapped(habit, width - PORTRAIT.width - 2), 2):
                canvas.write(x, y, line)
