"""Every game of a match."""

from textual.geometry import Region

from mustamaija_tui.storage.record import FinishingOrder
from mustamaija_tui.table.ending import Ending
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN
from mustamaija_tui.ui.drawing.cells import fitted, fitted_name, width_of

_NAMES, _GAME, _LOSSES = 25, 3, 8


def draw_scoreboard(canvas: Canvas, room: Region, ending: Ending) -> None:
    """A game's column has each player's place, and a crown for the one left with Maija."""
    colours, score, labels = canvas.colours, ending.score, ending.labels
    numbered = enumerate(ending.games, ending.played - len(ending.games) + 1)
    games = list(numbered)[-max((room.width - _NAMES - _LOSSES) // _GAME, 1) :]
    left = room.x + _NAMES
    total = left + _GAME * len(games) + 1
    canvas.write(left - 1 - width_of(_("Game")), room.y + 1, _("Game"), colours.muted)
    for column, (number, _order) in enumerate(games):
        canvas.write(left + _GAME * column, room.y + 1, f"{number:2}", colours.muted)
    canvas.write(total, room.y + 1, _("Losses"), colours.muted)
    for y, seat in enumerate(ending.ranking, room.y + 2):
        label = labels[seat]
        name = f"{label.sign} {fitted_name(label.name, _NAMES - 3)} "
        x = canvas.write(room.x, y, name, colours.seats[seat], style="bold")
        canvas.write(x, y, fitted(label.level, left - x), colours.muted)
        for column, (_number, order) in enumerate(games):
            _write_place(canvas, left + _GAME * column, y, seat, order)
        canvas.write(total + 1, y, f"{score.losses[seat]}/{score.target}", style="bold")


def _write_place(canvas: Canvas, x: int, y: int, seat: int, order: FinishingOrder | None) -> None:
    colours = canvas.colours
    if order and order[-1] == seat:
        canvas.write(x, y, f" {CROWN} ", colours.maija_ink, colours.maija, "bold")
    else:
        canvas.write(x + 1, y, f"{order.index(seat) + 1}." if order else "·")
