"""A grid of cells to draw overlapping cards on, which remembers what a click would hit."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import get_character_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from mustamaija_tui.engine.cards import DECK, MAIJA, Card, Suit
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.ui.colours import Colours

_CARDS = {card_sign(card): card for card in DECK}
_CARD_SIGN = re.compile(f"({'|'.join(_CARDS)})")
_ONE_CELL_EACH = re.compile("[ -\u02ff\u2010-\u2027\u2190-\u21ff\u2500-\u25fc\u2654-\u2667]*")

ROUND, HEAVY, DOUBLE, DASHED = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝", "╭┄╮┆╰╯"


class Spot(NamedTuple):
    """A clickable area, and the action that it runs on the screen."""

    region: Region
    action: str
    card: Card | None = None


@cache
def _pen(ink: str, paper: str, style: str) -> Style:
    return Style.parse(f"{style} {ink} on {paper}")


def _cells(text: str) -> list[str]:
    """One string a cell: a wide character is followed by an empty one."""
    if _ONE_CELL_EACH.fullmatch(text):
        return list(text)
    cells: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        if size := get_character_cell_size(char):
            cells += [char, ""][:size]
        elif cells and cells[-1] and unicodedata.combining(char):
            cells[-1] += char
    return cells


def width_of(text: str) -> int:
    return len(_cells(text))


def fitted(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    cells = _cells(text)
    if len(cells) <= width:
        return text
    if width < 1:
        return ""
    splits_wide = not cells[width - 1]
    return "".join(cells[: width - 1 - splits_wide]) + "…"


class Canvas:
    def __init__(self, size: Size, colours: Colours, paper: str, four_colours: bool) -> None:
        self.width, self.height = size
        self.colours = colours
        self.paper = paper
        self.spots: list[Spot] = []
        self._four_colours = four_colours
        blank = _pen(colours.text, paper, "")
        self._chars = [[" "] * self.width for _ in range(self.height)]
        self._pens = [[blank] * self.width for _ in range(self.height)]

    def write(
        self, x: int, y: int, text: str, ink: str = "", paper: str = "", style: str = ""
    ) -> int:
        """Draw what fits of the text, and return the column after it."""
        cells = _cells(text)
        left, right = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and left < right:
            pen = _pen(ink or self.colours.text, paper or self.paper, style)
            self._chars[y][left:right] = cells[left - x : right - x]
            self._pens[y][left:right] = [pen] * (right - left)
        return x + len(cells)

    def centre(self, y: int, text: str, ink: str = "", style: str = "") -> None:
        text = fitted(text, self.width)
        self.prose((self.width - width_of(text)) // 2, y, text, ink, style)

    def prose(self, x: int, y: int, text: str, ink: str = "", style: str = "") -> int:
        """Like `write`, with each card on a bit of card face, where its suit shows in any theme."""
        for part in _CARD_SIGN.split(fitted(text, self.width - x)):
            if card := _CARDS.get(part):
                x = self.write(x, y, part, *self.card_colours(card), "bold")
            else:
                x = self.write(x, y, part, ink, style=style)
        return x

    def box(
        self, region: Region, lines: str = ROUND, ink: str = "", paper: str = "", style: str = ""
    ) -> None:
        x, y, width, height = region
        top_left, across, top_right, side, bottom_left, bottom_right = list(lines)
        self.write(x, y, top_left + across * (width - 2) + top_right, ink, paper, style)
        for row in range(y + 1, y + height - 1):
            self.write(x, row, side + " " * (width - 2) + side, ink, paper, style)
        bottom = bottom_left + across * (width - 2) + bottom_right
        self.write(x, y + height - 1, bottom, ink, paper, style)

    def suit_ink(self, suit: Suit) -> str:
        colours = self.colours
        if self._four_colours and suit in (Suit.CLUBS, Suit.DIAMONDS):
            return colours.green if suit == Suit.CLUBS else colours.blue
        return colours.red if suit in (Suit.HEARTS, Suit.DIAMONDS) else colours.black

    def card_colours(self, card: Card) -> tuple[str, str]:
        """Ink and paper."""
        if card == MAIJA:
            return self.colours.maija_ink, self.colours.maija
        return self.suit_ink(card.suit), self.colours.face

    def spot(self, region: Region, action: str, card: Card | None = None) -> None:
        self.spots.append(Spot(region, action, card))

    def spot_at(self, offset: Offset) -> Spot | None:
        return next((s for s in reversed(self.spots) if s.region.contains_point(offset)), None)

    def strip(self, y: int) -> Strip:
        if y >= self.height:
            return Strip.blank(self.width)
        segments, x = [], 0
        for _, run in groupby(self._pens[y], id):
            end = x + len(list(run))
            segments.append(Segment("".join(self._chars[y][x:end]), self._pens[y][x]))
            x = end
        return Strip(segments, self.width)

    def changes_from(self, old: "Canvas") -> list[Region]:
        """For each line that differs, the stretch that does."""
        regions = []
        for y in range(self.height):
            chars, pens, old_chars, old_pens = (
                self._chars[y],
                self._pens[y],
                old._chars[y],
                old._pens[y],
            )
            if chars != old_chars or pens != old_pens:
                columns = range(self.width)
                xs = [x for x in columns if chars[x] != old_chars[x] or pens[x] is not old_pens[x]]
                regions.append(Region(xs[0], y, xs[-1] - xs[0] + 1, 1))
        return regions
