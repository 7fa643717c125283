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
    lines = max(canvas.height // len(hands), 1)
    top = (canvas.height - lines * len(hands)) // 2
    for seat in range(len(hands)):
        _write_hand(canvas, Region(0, top + seat * lines, canvas.width, lines), snapshot, seat)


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


def _write_hand(canvas: Canvas, place: Region, snapshot: Snapshot, seat: int) -> None:
    label, hand = snapshot.labels[seat], snapshot.open_hands[seat]
    name = f"{label.sign} {fitted_name(label.name, _NAME_WIDTH - 4)}"
    canvas.write(1, place.y, name, canvas.colours.seats[seat], style="bold")
    if len(lines := wrapped(card_list(hand), place.width - _NAME_WIDTH - 1)) <= place.height:
        for y, line in enumerate(lines, place.y):
            canvas.prose(_NAME_WIDTH, y, line)
    else:
        _write_ranks(canvas, _NAME_WIDTH, place.y, hand)


def _write_ranks(canvas: Canvas, x: int, y: int, hand: Cards) -> None:
    """Each suit once and then its ranks, unspaced: all 52 cards fit one line."""
    colours = canvas.colours
    for suit, cards in groupby(hand, lambda card: card.suit):
        x = canvas.write(x, y, SUIT_SIGNS[suit], colours.of_suit(suit), colours.face)
        for card in cards:
            style = "bold" if card == MAIJA else ""
            x = canvas.write(x, y, RANK_SIGNS[card.rank], *colours.of_card(card), style)
        x += 1
