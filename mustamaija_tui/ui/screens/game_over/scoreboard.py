"""The finishing order and, once there is a match, every game of it."""

from textual.geometry import Region

from mustamaija_tui.storage.record import FinishingOrder
from mustamaija_tui.table.ending import Ending
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN
from mustamaija_tui.ui.drawing.cells import fitted, fitted_name, width_of

_NAMES, _GAME, _LOSSES = 23, 3, 8


def draw_scoreboard(canvas: Canvas, room: Region, ending: Ending) -> None:
    """A game's column has each player's place, and a crown for the one left with Maija."""
    colours, score, labels = canvas.colours, ending.score, ending.labels
    in_match = bool(score.target) or len(ending.games) > 1
    numbered = enumerate(ending.games, sum(score.losses) - len(ending.games) + 1)
    games = list(numbered)[-max((room.width - _NAMES - _LOSSES) // _GAME, 1) :]
    left = room.x + (_NAMES if in_match else room.width - 12)
    total = left + _GAME * len(games) + 1
    if in_match:
        canvas.write(left - 1 - width_of(_("Game")), room.y + 1, _("Game"), colours.muted)
        for column, (number, _order) in enumerate(games):
            canvas.write(left + _GAME * column, room.y + 1, f"{number:2}", colours.muted)
        canvas.write(total, room.y + 1, _("Losses"), colours.muted)
    for row, seat in enumerate(ending.ranking):
        y, label, x = room.y + 1 + in_match + row, labels[seat], room.x
        if not in_match:
            x = canvas.write(x, y, f"{row + 1}. ", style="bold")
        name = f"{label.sign} {fitted_name(label.name, left - x - 3)} "
        x = canvas.write(x, y, name, colours.seats[seat], style="bold")
        x = canvas.write(x, y, fitted(label.level, left - x), colours.muted)
        if in_match:
            for column, (_number, order) in enumerate(games):
                _write_place(canvas, left + _GAME * column, y, seat, order)
            losses = f"{score.losses[seat]}" + (f"/{score.target}" if score.target else "")
            canvas.write(total + 1, y, losses, style="bold")
        elif seat == ending.loser:
            canvas.write(x + 1, y, f" {CROWN} Maija ", colours.maija_ink, colours.maija, "bold")


def _write_place(canvas: Canvas, x: int, y: int, seat: int, order: FinishingOrder | None) -> None:
    colours = canvas.colours
    if order and order[-1] == seat:
        canvas.write(x, y, f" {CROWN} ", colours.maija_ink, colours.maija, "bold")
    else:
        canvas.write(x + 1, y, f"{order.index(seat) + 1}." if order else "·")
