"""How a card is drawn. Every state has its own shape as well as its own colour."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Card, Suit
from mustamaija_tui.text.cards import SUIT_SIGNS, card_sign
from mustamaija_tui.ui.drawing.art import draw_picture, pictures
from mustamaija_tui.ui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from mustamaija_tui.ui.drawing.colours import Colours

SMALL, MEDIUM, LARGE = Size(7, 5), Size(9, 7), Size(11, 9)
SIZES = (LARGE, MEDIUM, SMALL)
CROWN = "♛"
CORNER = 5  # The columns that show all of a card's corner, even on the ten of trumps.
TIGHTEST_FAN = 3

_COURTS = {11: "♘", 12: "♕", 13: "♔"}


class Mark(NamedTuple):
    picked: bool = False
    faded: bool = False
    pointed: bool = False


PLAIN = Mark()


def fan(count: int, room: Size) -> tuple[Size, int] | None:
    """The card size and the step between cards that show this many best, if any does."""
    for least in (CORNER, TIGHTEST_FAN):
        for size in SIZES:
            step = min(size.width + 1, (room.width - size.width) // max(count - 1, 1))
            if size.height <= room.height and step >= least:
                return size, step
    return None


def draw_card(
    canvas: Canvas, region: Region, card: Card, trump: Suit | None, mark: Mark = PLAIN
) -> None:
    canvas.stamp(
        *region.offset, _card(canvas.colours, region.size, card, trump, mark, region.width)
    )


def draw_fan(
    canvas: Canvas, first: Region, step: int, marks: Mapping[Card, Mark], trump: Suit | None
) -> None:
    """Each card is `step` columns on from the one before, and a picked one is a line higher."""
    for index, (card, mark) in enumerate(marks.items()):
        showing = first.width if index == len(marks) - 1 else min(step, first.width)
        picture = _card(canvas.colours, first.size, card, trump, mark, showing)
        canvas.stamp(first.x + index * step, first.y - (mark.picked and first.y > 0), picture)


def draw_back(canvas: Canvas, region: Region) -> None:
    canvas.stamp(region.x, region.y, _back(canvas.colours, region.size))


def draw_gap(canvas: Canvas, region: Region) -> None:
    """The place where a card was, or could go."""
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
    colours: Colours, size: Size, card: Card, trump: Suit | None, mark: Mark, showing: int
) -> Canvas:
    """`showing` is how many columns the next card of a fan leaves uncovered.

    The name is in the top edge, which leaves the whole inside to the pips or the picture.
    """
    ink, paper = _inks(colours, card, mark)
    canvas = Canvas(size, colours, paper)
    plain_edge = colours.trump if card.suit == trump else colours.edge
    canvas.box(size.region, _outline(mark), ink if card == MAIJA or any(mark) else plain_edge)
    badge = CROWN if card == MAIJA else "*" if card.suit == trump else ""
    style = "" if mark.faded else "bold"
    if showing < CORNER:
        canvas.write(1, 0, SUIT_SIGNS[card.suit] + badge, ink, style=style)
        canvas.write(1, 1, RANK_SIGNS[card.rank], ink, style=style)
        return canvas
    canvas.write(1, 0, card_sign(card) + badge, ink, style=style)
    if size.height < SMALL.height:
        return canvas
    _draw_inside(canvas, card, ink, mark.faded and card != MAIJA)
    if showing >= size.width - 1:
        name = "MAIJA" if card == MAIJA else card_sign(card)
        canvas.write(size.width - 1 - len(name), size.height - 1, name, ink, style=style)
    return canvas


def _draw_inside(canvas: Canvas, card: Card, ink: str, faded: bool) -> None:
    suit, rank, width = SUIT_SIGNS[card.suit], RANK_SIGNS[card.rank], canvas.width - 2
    figure = "Maija" if card == MAIJA else rank if card.rank in _COURTS else suit + rank
    if canvas.colours.pictures and (name := f"{figure}-{width}") in pictures():
        draw_picture(canvas, 1, 1, name, ink, canvas.paper if faded else "")
    elif rank.isdigit():
        for y, row in enumerate(pictures()[f"{rank}-{width}"], 1):
            if "o" in row:
                canvas.write(1, y, row.replace("o", suit).replace(".", " "), ink)
    else:
        sign = CROWN if card == MAIJA else _COURTS.get(card.rank, suit)
        canvas.write(canvas.width // 2, canvas.height // 2, sign, ink)


def _inks(colours: Colours, card: Card, mark: Mark) -> tuple[str, str]:
    """Ink and paper. Maija stays dark whatever her state."""
    ink, paper = colours.of_card(card)
    if card == MAIJA:
        return ink, paper
    if mark.faded:
        return colours.faded_ink, colours.faded
    return ink, colours.picked if mark.picked else paper


def _outline(mark: Mark) -> str:
    if mark.picked:
        return DOUBLE
    if mark.faded:
        return DASHED
    return HEAVY if mark.pointed else ROUND
