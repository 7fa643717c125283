"""The piles on the table: the turned trump card, the stock and the discards."""

from collections.abc import Sequence

from textual.geometry import Region, Spacing

from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import SUIT_SIGNS
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.layout import Plan
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import draw_back, draw_card, draw_gap


def draw_piles(canvas: Canvas, layout: Plan, view: View, bout: Sequence[Region]) -> None:
    """Draw the piles with their labels. `bout` has the places of the cards being played."""
    if view.turned:
        draw_card(canvas, layout.turned, view.turned, view.trump)
    elif view.trump is None:  # The trump is still hidden.
        draw_back(canvas, layout.turned)
    _draw_stock(canvas, layout.stock, view)
    _write_trump(canvas, layout.turned.x, layout.turned.bottom, view)
    if layout.discards:
        _draw_discards(canvas, layout.discards, view, bout)


def _draw_stock(canvas: Canvas, place: Region, view: View) -> None:
    """Draw the stock or its empty place, and on it the number of cards left to draw."""
    if view.stock_size:
        draw_back(canvas, place)
        ink = canvas.colours.back_ink
    else:
        draw_gap(canvas, place)
        ink = canvas.colours.muted
    lines = (_("Pile"), str(view.left_to_draw))
    top = place.y + place.height // 2 - 1
    for y, line in enumerate(lines, top):
        canvas.write(place.x + 1, y, line.center(place.width - 2), ink, style="bold")


def _write_trump(canvas: Canvas, x: int, y: int, view: View) -> None:
    colours = canvas.colours
    x = canvas.write(x, y, _("Trump") + " ", colours.muted)
    if view.trump:
        sign = f" {SUIT_SIGNS[view.trump]}* "
        canvas.write(x, y, sign, colours.of_suit(view.trump), colours.face, "bold")
    else:
        canvas.write(x, y, "?", style="bold")


def _draw_discards(canvas: Canvas, place: Region, view: View, bout: Sequence[Region]) -> None:
    """Draw the discard pile and its count, unless a card of the `bout` would overlap them."""
    with_label = place.grow(Spacing(right=3, bottom=1, left=3))
    if any(with_label.overlaps(card) for card in bout):
        return
    if view.discarded:
        draw_back(canvas, place)
    else:
        draw_gap(canvas, place)
    label = f"{_('Discards')} {len(view.discarded)}"
    canvas.centre(place.bottom, label, canvas.colours.muted, within=with_label)
