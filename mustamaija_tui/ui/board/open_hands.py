"""Every hand face up, for looking through a finished game."""

from itertools import groupby

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Cards
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, Mark, draw_fan, fan
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of, wrapped

_NAME_WIDTH = 14
_ROUND_A_FAN = Size(3, 1)


def draw_open_hands(canvas: Canvas, snapshot: Snapshot) -> None:
    """As cards side by side if every hand has room for that, and otherwise in signs."""
    hands = snapshot.open_hands
    for rows in (1, 2):
        columns = -(-len(hands) // rows)
        size = Size(canvas.width // columns, canvas.height // rows)
        if fan(max(map(len, hands)), size - _ROUND_A_FAN):
            for seat in range(len(hands)):
                place = Region(seat % columns * size.width, seat // columns * size.height, *size)
                _draw_fan(canvas, place, snapshot, seat)
            return
    _list_hands(canvas, snapshot)


def _draw_fan(canvas: Canvas, place: Region, snapshot: Snapshot, seat: int) -> None:
    """One hand as a fan of cards, with its holder's name below it."""
    label, hand = snapshot.labels[seat], snapshot.open_hands[seat]
    room = place.size - _ROUND_A_FAN
    # Allow for two more cards, so that the size does not change whenever someone takes one.
    most = max(*map(len, snapshot.open_hands), snapshot.view.rules.hand_size + 2)
    size, _step = fan(most, room) or (SMALL, 0)
    step = min(size.width + 1, (room.width - size.width) // max(len(hand) - 1, 1))
    x = place.x + (place.width - size.width - step * (len(hand) - 1)) // 2
    y = place.y + (room.height - size.height + 1) // 2
    better = snapshot.better.cards if snapshot.better else ()
    marks = {card: Mark(picked=card in better) for card in hand}
    draw_fan(canvas, Region(x, y, *size), step, marks, snapshot.view.trump)
    name = f"{label.sign} {fitted_name(label.name, place.width - 4)}"
    x = place.x + (place.width - width_of(name)) // 2
    canvas.write(x, y + size.height, name, canvas.colours.seats[seat], style="bold")


def _list_hands(canvas: Canvas, snapshot: Snapshot) -> None:
    """One under another, or in two columns if there are fewer lines than hands."""
    seats = len(snapshot.labels)
    columns = 1 if canvas.height >= seats else 2
    rows = -(-seats // columns)
    size = Size(canvas.width // columns, max(canvas.height // rows, 1))
    top = (canvas.height - size.height * rows) // 2
    for seat in range(seats):
        picture = Canvas(size, canvas.colours, canvas.paper)
        _write_hand(picture, snapshot, seat)
        canvas.stamp(seat // rows * size.width, top + seat % rows * size.height, picture)


def _write_hand(canvas: Canvas, snapshot: Snapshot, seat: int) -> None:
    label, hand, middle = snapshot.labels[seat], snapshot.open_hands[seat], (canvas.height - 1) // 2
    left = _NAME_WIDTH if canvas.width > 2 * _NAME_WIDTH + 12 else 4
    name = f"{label.sign} {fitted_name(label.name, left - 4)}" if left > 4 else label.sign
    canvas.write(1, middle, name, canvas.colours.seats[seat], style="bold")
    room = Size(canvas.width - left - 1, canvas.height)
    if len(lines := wrapped(card_list(hand), room.width)) <= room.height:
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
