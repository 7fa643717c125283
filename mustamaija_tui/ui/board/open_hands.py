"""Every hand face up, for looking through a finished game."""

from itertools import groupby

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Cards
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import draw_card, fan
from mustamaija_tui.ui.drawing.cells import fitted_name, wrapped

_NAME_WIDTH = 14


def draw_open_hands(canvas: Canvas, snapshot: Snapshot) -> None:
    """One under another, or in two columns if there are fewer lines than hands."""
    seats = len(snapshot.labels)
    columns = 1 if canvas.height >= seats else 2
    rows = -(-seats // columns)
    size = Size(canvas.width // columns, max(canvas.height // rows, 1))
    top = (canvas.height - size.height * rows) // 2
    for seat in range(seats):
        picture = Canvas(size, canvas.colours, canvas.paper)
        _draw_hand(picture, snapshot, seat)
        canvas.stamp(seat // rows * size.width, top + seat % rows * size.height, picture)


def _draw_hand(canvas: Canvas, snapshot: Snapshot, seat: int) -> None:
    label, hand, middle = snapshot.labels[seat], snapshot.open_hands[seat], (canvas.height - 1) // 2
    left = _NAME_WIDTH if canvas.width > 2 * _NAME_WIDTH + 12 else 4
    name = f"{label.sign} {fitted_name(label.name, left - 4)}" if left > 4 else label.sign
    canvas.write(1, middle, name, canvas.colours.seats[seat], style="bold")
    room = Size(canvas.width - left - 1, canvas.height)
    if layout := fan(len(hand), room):
        size, step = layout
        for index, card in enumerate(hand):
            showing = None if card == hand[-1] else step
            place = Region(left + index * step, 0, *size)
            draw_card(canvas, place, card, snapshot.view.trump, showing=showing)
    elif len(lines := wrapped(card_list(hand), room.width)) <= room.height:
        for row, line in enumerate(lines, middle - (len(lines) - 1) // 2):
            canvas.prose(left, row, line)
    else:
        _write_ranks(canvas, left, middle, hand)


def _write_ranks(canvas: Canvas, x: int, y: int, hand: Cards) -> None:
    """Each suit once and then its ranks, unspaced: all 52 cards fit one line."""
    colours = canvas.colours
    for suit, cards in groupby(hand, lambda card: card.suit):
        x = canvas.write(x, y, SUIT_SIGNS[suit], colours.of_suit(suit), colours.face)
        for card in cards:
            style = "bold" if card == MAIJA else ""
            x = canvas.write(x, y, RANK_SIGNS[card.rank], *colours.of_card(card), style)
        x += 1
