"""How a card is drawn. Every state has its own outline as well as its own colour.

A "fan" is a row of cards that may overlap, and its "step" is the columns from one to the next.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Card, Suit
from mustamaija_tui.text.cards import SUIT_SIGNS, card_sign
from mustamaija_tui.ui.drawing.art import draw_picture, pictures
from mustamaija_tui.ui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from mustamaija_tui.ui.drawing.colours import Colours

SMALL = Size(7, 5)
MEDIUM = Size(9, 7)
LARGE = Size(11, 9)
SIZES = (LARGE, MEDIUM, SMALL)
CROWN = "♛"
CORNER = 5  # The columns that show all of a card's corner, even on the ten of trumps.
TIGHTEST_FAN = 3  # The fewest columns of each card that a fan may show.

_COURTS = {11: "♘", 12: "♕", 13: "♔"}


class Mark(NamedTuple):
    """The state that a card is shown in."""

    picked: bool = False  # It is part of the move.
    faded: bool = False  # It cannot be played, or has been taken.
    pointed: bool = False  # The cursor or the mouse is on it.


PLAIN = Mark()


def fan(count: int, room: Size) -> tuple[Size, int] | None:
    """Choose a card size, and the columns from one card to the next, for `count` cards in a row.

    It prefers a step that shows each card's whole corner, and then the largest size. Returns None
    if the cards do not fit the room.
    """
    for least_step in (CORNER, TIGHTEST_FAN):
        for size in SIZES:
            step = fan_step(count, size, room.width)
            if size.height <= room.height and step >= least_step:
                return size, step
    return None


def fan_step(count: int, size: Size, width: int) -> int:
    """The columns from one card to the next that fit `count` cards in `width`.

    Cards overlap if they must. If there is room to spare, the gap between them is one column.
    """
    widest_that_fits = (width - size.width) // max(count - 1, 1)
    return min(size.width + 1, widest_that_fits)


def draw_card(
    canvas: Canvas, region: Region, card: Card, trump: Suit | None, mark: Mark = PLAIN
) -> None:
    """Draw a card face up, filling the region."""
    picture = _card(canvas.colours, region.size, card, trump, mark, visible_width=region.width)
    canvas.stamp(region.x, region.y, picture)


def draw_fan(
    canvas: Canvas, first: Region, step: int, marks: Mapping[Card, Mark], trump: Suit | None
) -> None:
    """Draw cards in a row, `step` columns apart. A picked card is raised by one line."""
    for index, (card, mark) in enumerate(marks.items()):
        is_last = index == len(marks) - 1
        visible_width = first.width if is_last else min(step, first.width)
        picture = _card(canvas.colours, first.size, card, trump, mark, visible_width)
        y = first.y
        if mark.picked and y > 0:
            y -= 1
        canvas.stamp(first.x + index * step, y, picture)


def draw_back(canvas: Canvas, region: Region) -> None:
    """Draw a card face down, filling the region."""
    canvas.stamp(region.x, region.y, _back(canvas.colours, region.size))


def draw_gap(canvas: Canvas, region: Region) -> None:
    """Outline the place where a card was, or could go."""
    canvas.box(region, DASHED, canvas.colours.line, canvas.colours.felt)


@lru_cache(8)
def _back(colours: Colours, size: Size) -> Canvas:
    canvas = Canvas(size, colours, colours.back)
    canvas.box(size.region, ROUND, colours.back_ink)
    for row in range(1, size.height - 1):
        canvas.write(1, row, "╱" * (size.width - 2), colours.back_ink)
    return canvas


@lru_cache(512)
def _card(
    colours: Colours, size: Size, card: Card, trump: Suit | None, mark: Mark, visible_width: int
) -> Canvas:
    """The picture of a card, with its name in the top edge.

    Only its left `visible_width` columns will be seen. The next card of the fan covers the rest.
    """
    ink, paper = _inks(colours, card, mark)
    canvas = Canvas(size, colours, paper)
    canvas.box(size.region, _outline(mark), _outline_ink(colours, card, trump, mark))
    badge = _badge(card, trump)
    style = "" if mark.faded else "bold"
    if visible_width < CORNER:  # The name does not fit on one line, so the rank goes below.
        canvas.write(1, 0, SUIT_SIGNS[card.suit] + badge, ink, style=style)
        canvas.write(1, 1, RANK_SIGNS[card.rank], ink, style=style)
        return canvas
    canvas.write(1, 0, card_sign(card) + badge, ink, style=style)
    if size.height < SMALL.height:  # There is no room for pips or a picture.
        return canvas
    _draw_inside(canvas, card, ink, faded=mark.faded and card != MAIJA)
    if visible_width >= size.width - 1:  # The bottom right corner is in sight.
        name = "MAIJA" if card == MAIJA else card_sign(card)
        canvas.write(size.width - 1 - len(name), size.height - 1, name, ink, style=style)
    return canvas


def _draw_inside(canvas: Canvas, card: Card, ink: str, faded: bool) -> None:
    """Draw the card's picture if it has one, or else its pips, or else one sign in the middle."""
    suit = SUIT_SIGNS[card.suit]
    rank = RANK_SIGNS[card.rank]
    width = canvas.width - 2
    picture = f"{_figure(card)}-{width}"  # art.txt has a version for each width, such as "K-7".
    if canvas.colours.pictures and picture in pictures():
        draw_picture(canvas, 1, 1, picture, own=ink, fade_to=canvas.paper if faded else "")
    elif rank.isdigit():
        pips = pictures()[f"{rank}-{width}"]  # An "o" is a pip.
        for y, row in enumerate(pips, 1):
            if "o" in row:
                canvas.write(1, y, row.replace("o", suit).replace(".", " "), ink)
    else:
        sign = CROWN if card == MAIJA else _COURTS.get(card.rank, suit)
        canvas.write(canvas.width // 2, canvas.height // 2, sign, ink)


def _figure(card: Card) -> str:
    """The name of the card's picture in art.txt. A court card has one picture for all suits."""
    if card == MAIJA:
        return "Maija"
    if card.rank in _COURTS:
        return RANK_SIGNS[card.rank]
    return SUIT_SIGNS[card.suit] + RANK_SIGNS[card.rank]


def _badge(card: Card, trump: Suit | None) -> str:
    """The sign that follows the name of Maija or of a trump."""
    if card == MAIJA:
        return CROWN
    return "*" if card.suit == trump else ""


def _inks(colours: Colours, card: Card, mark: Mark) -> tuple[str, str]:
    """The ink and the paper of a card in this state. Maija stays dark whatever her state."""
    ink, paper = colours.of_card(card)
    if card == MAIJA:
        return ink, paper
    if mark.faded:
        return colours.faded_ink, colours.faded
    if mark.picked:
        return ink, colours.picked
    return ink, paper


def _outline(mark: Mark) -> str:
    if mark.picked:
        return DOUBLE
    if mark.faded:
        return DASHED
    return HEAVY if mark.pointed else ROUND


def _outline_ink(colours: Colours, card: Card, trump: Suit | None, mark: Mark) -> str:
    """The colour of a card's outline. A trump in no special state gets the trump colour."""
    if card == MAIJA or mark != PLAIN:
        ink, _paper = _inks(colours, card, mark)
        return ink
    return colours.trump if card.suit == trump else colours.edge
