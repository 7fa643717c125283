"""How a card is drawn. Every state has its own shape as well as its own colour."""

from enum import Flag, auto

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Card, Suit
from mustamaija_tui.text.cards import SUIT_SIGNS
from mustamaija_tui.ui.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas

NARROW, SMALL, MEDIUM, LARGE = Size(5, 5), Size(7, 5), Size(9, 7), Size(11, 9)
SIZES = (LARGE, MEDIUM, SMALL)
CROWN = "♛"

_COURTS = {11: "♘", 12: "♕", 13: "♔"}
# Rows of pips, top to bottom: how many stand side by side in each.
_PIPS = {
    5: ("10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222"),
    3: ("101", "111", "202", "212", "222", "232", "323", "333", "343"),
}


class Mark(Flag):
    NONE = 0
    PICKED = auto()
    FADED = auto()
    POINTED = auto()


def inks(canvas: Canvas, card: Card, mark: Mark) -> tuple[str, str]:
    """Ink and paper. Maija stays dark whatever her state."""
    ink, paper = canvas.card_colours(card)
    if card == MAIJA:
        return ink, paper
    if Mark.FADED in mark:
        return canvas.colours.faded_ink, canvas.colours.faded
    return ink, canvas.colours.picked if Mark.PICKED in mark else paper


def badge(card: Card, trump: Suit | None) -> str:
    return CROWN if card == MAIJA else "*" if card.suit == trump else ""


def draw_card(
    canvas: Canvas,
    region: Region,
    card: Card,
    trump: Suit | None,
    mark: Mark = Mark.NONE,
    showing: int | None = None,
) -> None:
    """`showing` is how many columns the next card of a fan leaves uncovered."""
    x, y, width, height = region
    ink, paper = inks(canvas, card, mark)
    plain_edge = canvas.colours.trump if card.suit == trump else canvas.colours.edge
    edge = ink if card == MAIJA or mark else plain_edge
    canvas.box(region, _outline(mark), edge, paper)
    rank, suit = RANK_SIGNS[card.rank], SUIT_SIGNS[card.suit]
    style = "" if Mark.FADED in mark else "bold"
    if showing is not None and showing < 5:
        for row, text in enumerate((rank, suit, badge(card, trump)), y + 1):
            canvas.write(x + 1, row, text, ink, paper, style)
        return
    rows = _picture(card, width - 2, height - 4)
    for row, text in enumerate(rows, y + 2):
        canvas.write(x + 1, row, text.center(width - 2), ink, paper)
    corner = rank + suit
    canvas.write(x + 1, y + 1, corner + badge(card, trump), ink, paper, style)
    if showing is None or showing >= width - 1:
        canvas.write(x + width - 1 - len(corner), y + height - 2, corner, ink, paper, style)


def draw_back(canvas: Canvas, region: Region) -> None:
    x, y, width, height = region
    ink, paper = canvas.colours.back_ink, canvas.colours.back
    canvas.box(region, ROUND, ink, paper)
    for row in range(y + 1, y + height - 1) if height > 3 else ():
        canvas.write(x + 1, row, "╱" * (width - 2), ink, paper)


def draw_gap(canvas: Canvas, region: Region) -> None:
    """The place where a card was, or could go."""
    canvas.box(region, DASHED, canvas.colours.line)


def _outline(mark: Mark) -> str:
    if Mark.PICKED in mark:
        return DOUBLE
    if Mark.FADED in mark:
        return DASHED
    return HEAVY if Mark.POINTED in mark else ROUND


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
