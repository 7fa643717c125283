"""How a card is drawn. Every state has its own shape as well as its own colour."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Card, Suit
from mustamaija_tui.text.cards import SUIT_SIGNS, card_sign
from mustamaija_tui.ui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from mustamaija_tui.ui.drawing.colours import Colours

NARROW, SMALL, MEDIUM, LARGE = Size(5, 5), Size(7, 5), Size(9, 7), Size(11, 9)
CHIP = Size(6, 1)
SIZES = (LARGE, MEDIUM, SMALL)
CROWN = "♛"

_TIGHTEST_FAN = 3
_COURTS = {11: "♘", 12: "♕", 13: "♔"}
# Rows of pips, top to bottom: how many stand side by side in each.
_PIPS = {
    5: ("10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222"),
    3: ("101", "111", "202", "212", "222", "232", "323", "333", "343"),
}


class Mark(NamedTuple):
    picked: bool = False
    faded: bool = False
    pointed: bool = False


PLAIN = Mark()


def fan(count: int, room: Size) -> tuple[Size, int] | None:
    """The card size and the step between cards that show this many best, if any does."""
    fitting = [size for size in SIZES if size.height <= room.height]
    for size in fitting:
        step = min(size.width + 1, (room.width - size.width) // max(count - 1, 1))
        if step >= (_TIGHTEST_FAN if size == fitting[-1] else 5):
            return size, step
    return None


def draw_card(
    canvas: Canvas,
    region: Region,
    card: Card,
    trump: Suit | None,
    mark: Mark = PLAIN,
    showing: int | None = None,
) -> None:
    """`showing` is how many columns the next card of a fan leaves uncovered."""
    x, y, width, height = region
    canvas.stamp(x, y, _card(canvas.colours, width, height, card, trump, mark, showing or width))


@lru_cache(128)
def chip(
    colours: Colours, paper: str, card: Card, trump: Suit | None, mark: Mark, letter: str
) -> Canvas:
    """A card on one line, after its letter, for hands too large for a fan."""
    canvas = Canvas(CHIP, colours, paper)
    face = f"{card_sign(card) + _badge(card, trump):4}"
    style = "" if mark.faded else "bold underline" if mark.pointed else "bold"
    canvas.write(2, 0, face, *_inks(colours, card, mark), style)
    sign = "✓" if mark.picked else "·" if mark.faded else " "
    canvas.write(0, 0, sign + letter, colours.muted if mark.faded else colours.accent)
    return canvas


def draw_back(canvas: Canvas, region: Region) -> None:
    canvas.stamp(region.x, region.y, _back(canvas.colours, region.size))


def draw_gap(canvas: Canvas, region: Region) -> None:
    """The place where a card was, or could go."""
    canvas.box(region, DASHED, canvas.colours.line)


@lru_cache(8)
def _back(colours: Colours, size: Size) -> Canvas:
    canvas = Canvas(size, colours, colours.back)
    canvas.box(size.region, ROUND, colours.back_ink)
    for row in range(1, size.height - 1):
        canvas.write(1, row, "╱" * (size.width - 2), colours.back_ink)
    return canvas


@lru_cache(128)
def _card(
    colours: Colours,
    width: int,
    height: int,
    card: Card,
    trump: Suit | None,
    mark: Mark,
    showing: int,
) -> Canvas:
    canvas = Canvas(Size(width, height), colours)
    ink, paper = _inks(colours, card, mark)
    plain_edge = colours.trump if card.suit == trump else colours.edge
    edge = ink if card == MAIJA or any(mark) else plain_edge
    canvas.box(canvas.size.region, _outline(mark), edge, paper)
    rank, suit, badge = RANK_SIGNS[card.rank], SUIT_SIGNS[card.suit], _badge(card, trump)
    style = "" if mark.faded else "bold"
    if showing < 5:
        for y, text in enumerate((suit, rank, badge), 1):
            canvas.write(1, y, text, ink, paper, style)
        return canvas
    for y, text in enumerate(_picture(card, width - 2, height - 4), 2):
        canvas.write(1, y, text.center(width - 2), ink, paper)
    canvas.write(1, 1, suit + rank + badge, ink, paper, style)
    if showing >= width - 1:
        canvas.write(width - 2 - len(rank), height - 2, suit + rank, ink, paper, style)
    return canvas


def _inks(colours: Colours, card: Card, mark: Mark) -> tuple[str, str]:
    """Ink and paper. Maija stays dark whatever her state."""
    ink, paper = colours.of_card(card)
    if card == MAIJA:
        return ink, paper
    if mark.faded:
        return colours.faded_ink, colours.faded
    return ink, colours.picked if mark.picked else paper


def _badge(card: Card, trump: Suit | None) -> str:
    return CROWN if card == MAIJA else "*" if card.suit == trump else ""


def _outline(mark: Mark) -> str:
    if mark.picked:
        return DOUBLE
    if mark.faded:
        return DASHED
    return HEAVY if mark.pointed else ROUND


def _picture(card: Card, width: int, height: int) -> list[str]:
    suit = SUIT_SIGNS[card.suit]
    if card == MAIJA:
        portrait = [f"· {CROWN} ·", "╭───╮", "MAIJA", "╰───╯", f"· {suit} ·"]
        if height == 1:
            return ["MAIJA" if width >= 5 else CROWN]
        return portrait if height == 5 else portrait[::2]
    if height == 1:
        return [_COURTS.get(card.rank, suit)]
    if card.rank in _COURTS:
        figure = _COURTS[card.rank]
        inside = [f"{suit}  ", f" {figure} ", f"  {suit}"] if height == 5 else [f" {figure} "]
        return ["┌───┐", *(f"│{row}│" for row in inside), "└───┘"]
    if card.rank == 14:
        return [*[""] * (height // 2), suit]
    counts = map(int, _PIPS[height][card.rank - 2])
    return [("   " if count == 2 else " ").join(suit * count) for count in counts]
