"""The draw pile, the turned trump and the discards."""

from typing import NamedTuple

from textual.geometry import Offset, Region

from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import SUIT_SIGNS
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import MEDIUM, SMALL, draw_back, draw_card, draw_gap

_COUNTS_WIDTH, _COUNTS_HEIGHT = 12, 3


class Piles(NamedTuple):
    """Where each part lies. With no room for them, the discards have no height."""

    stock: Region
    counts: Offset
    discards: Region


def place_piles(room: Region) -> Piles:
    """In a row if the room is wide, and otherwise in a column."""
    if room.width > 3 * room.height:
        card = MEDIUM if room.height > MEDIUM.height else SMALL
        x = room.x + (room.width - 3 * card.width - _COUNTS_WIDTH - 2) // 2
        y = room.bottom - card.height
        counts = Offset(x + 2 * card.width, y + (card.height - _COUNTS_HEIGHT) // 2)
        return Piles(Region(x, y, *card), counts, Region(counts.x + _COUNTS_WIDTH + 2, y, *card))
    card = MEDIUM if room.height >= MEDIUM.height + _COUNTS_HEIGHT and room.width > 16 else SMALL
    height = card.height + _COUNTS_HEIGHT
    heap = SMALL.height if room.height > height + SMALL.height + 1 else 0
    y = room.y + (room.height - height - heap + 1) // 2
    discards = Region(room.x + 2, y + height, SMALL.width, heap)
    return Piles(Region(room.x, y, *card), Offset(room.x, y + card.height), discards)


def draw_piles(canvas: Canvas, piles: Piles, view: View) -> None:
    colours, (x, y) = canvas.colours, piles.counts
    # The turned card lies on top, so that its corner is never covered.
    beside = piles.stock.translate(Offset(piles.stock.width - 2, 0))
    (draw_back if view.stock_size else draw_gap)(canvas, piles.stock)
    if view.turned:
        draw_card(canvas, beside, view.turned, view.trump)
    elif view.trump is None:
        draw_back(canvas, beside)
    if piles.discards.height:
        (draw_back if view.discarded else draw_gap)(canvas, piles.discards)
    for row, label in enumerate((_("Pile"), _("Trump"), _("Discards")), y):
        canvas.write(x, row, label, colours.muted)
    canvas.write(x + 10, y, f"{view.left_to_draw:2}", style="bold")
    if view.trump:
        sign = f" {SUIT_SIGNS[view.trump]}*"
        canvas.write(x + 9, y + 1, sign, colours.of_suit(view.trump), colours.face, "bold")
    else:
        canvas.write(x + 11, y + 1, "?", style="bold")
    canvas.write(x + 10, y + 2, f"{len(view.discarded):2}", style="bold")
