"""Showing every player's hand face up, in a review. A fan is a row of overlapping cards."""

from itertools import groupby
from math import ceil

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Cards
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, Mark, draw_fan, fan, fan_step
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of, wrapped

_NAME_WIDTH = 14  # The columns before a hand that is written in signs.
_ROUND_A_FAN = Size(3, 1)  # The gap between two fans, and the line for a name.


def draw_open_hands(canvas: Canvas, position: Position) -> None:
    """Draw the hands as cards, in one or two rows, if they all fit. Otherwise list them as text."""
    hands = position.open_hands
    most_cards = max(len(hand) for hand in hands)
    for rows in (1, 2):
        columns = ceil(len(hands) / rows)
        size = Size(canvas.width // columns, canvas.height // rows)
        if fan(most_cards, size - _ROUND_A_FAN):
            for seat in range(len(hands)):
                row, column = divmod(seat, columns)
                place = Region(column * size.width, row * size.height, *size)
                _draw_hand(canvas, place, position, seat)
            return
    lines_each = max(canvas.height // len(hands), 1)
    top = (canvas.height - lines_each * len(hands)) // 2
    for seat in range(len(hands)):
        place = Region(0, top + seat * lines_each, canvas.width, lines_each)
        _write_hand(canvas, place, position, seat)


def _draw_hand(canvas: Canvas, place: Region, position: Position, seat: int) -> None:
    """Draw one hand as a fan of cards, with its holder's name below it."""
    hand = position.open_hands[seat]
    room = place.size - _ROUND_A_FAN
    size = _card_size(position, room)
    step = fan_step(len(hand), size, room.width)
    width = size.width + step * (len(hand) - 1)
    x = place.x + (place.width - width) // 2
    y = place.y + (room.height - size.height + 1) // 2
    advised_cards = position.better.cards if position.better else ()
    marks = {card: Mark(picked=card in advised_cards) for card in hand}
    draw_fan(canvas, Region(x, y, *size), step, marks, position.view.trump)

    name = _signed_name(position, seat, place.width)
    name_x = place.x + (place.width - width_of(name)) // 2
    canvas.write(name_x, y + size.height, name, canvas.colours.seats[seat], style="bold")


def _card_size(position: Position, room: Size) -> Size:
    """The card size for all the fans.

    Room is kept for two cards more than a full hand, so the size seldom changes during a game.
    """
    most_held = max(len(hand) for hand in position.open_hands)
    fitting = fan(max(most_held, position.view.rules.hand_size + 2), room)
    if not fitting:
        return SMALL
    size, _step = fitting
    return size


def _write_hand(canvas: Canvas, place: Region, position: Position, seat: int) -> None:
    """Write one hand as text, such as "♣4 ♥K", after its holder's name."""
    hand = position.open_hands[seat]
    name = _signed_name(position, seat, _NAME_WIDTH)
    canvas.write(1, place.y, name, canvas.colours.seats[seat], style="bold")
    lines = wrapped(card_list(hand), place.width - _NAME_WIDTH - 1)
    if len(lines) <= place.height:
        for y, line in enumerate(lines, place.y):
            canvas.prose(_NAME_WIDTH, y, line)
    else:
        _write_ranks(canvas, _NAME_WIDTH, place.y, hand)


def _write_ranks(canvas: Canvas, x: int, y: int, hand: Cards) -> None:
    """Write each suit once and then its ranks, unspaced. That way all 52 cards fit one line."""
    colours = canvas.colours
    for suit, cards in groupby(hand, lambda card: card.suit):
        x = canvas.write(x, y, SUIT_SIGNS[suit], colours.of_suit(suit), colours.face)
        for card in cards:
            ink, paper = colours.of_card(card)
            style = "bold" if card == MAIJA else ""
            x = canvas.write(x, y, RANK_SIGNS[card.rank], ink, paper, style)
        x += 1


def _signed_name(position: Position, seat: int, width: int) -> str:
    """A seat's sign and name, cut to fit the width with a column to spare on each side."""
    label = position.labels[seat]
    name_width = width - 4  # Less the sign, the space after it, and the two spare columns.
    return f"{label.sign} {fitted_name(label.name, name_width)}"
