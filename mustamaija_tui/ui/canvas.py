"""A grid of cells to draw overlapping cards on, which remembers what a click would hit."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from rich.cells import get_character_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from mustamaija_tui.engine.cards import DECK, Card
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.ui.colours import Colours

_CARDS = {card_sign(card): card for card in DECK}
_CARD_SIGN = re.compile("([♣♦♥♠](?:10|[2-9JQKA]))")
_ONE_CELL_EACH = re.compile("[ -ÿ–…←-↓⌫─-◂●♔-♦✓]*")

ROUND, HEAVY, DOUBLE, DASHED = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝", "╭┄╮┆╰╯"


class Spot(NamedTuple):
    """A clickable area, and the action that it runs on the screen."""

    region: Region
    action: str
    card: Card | None = None


# A cell's style is kept as an index into this list, so that lines compare and split as strings.
_STYLES: list[Style] = []
_RUN = re.compile(r"(.)\1*", re.DOTALL)


@cache
def _pen(ink: str, paper: str, style: str) -> str:
    _STYLES.append(Style.parse(f"{style} {ink} on {paper}"))
    return chr(len(_STYLES) - 1)


def _cells(text: str) -> list[str]:
    """One string a cell: a wide character is followed by an empty one."""
    if text.isascii() or _ONE_CELL_EACH.fullmatch(text):
        return list(text)
    cells: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        if size := get_character_cell_size(char):
            cells += [char, ""][:size]
        elif cells and cells[-1] and unicodedata.combining(char):
            cells[-1] += char
    return cells


def width_of(text: str) -> int:
    return len(text) if text.isascii() else len(_cells(text))


def fitted(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    if width_of(text) <= width:
        return text
    cells = _cells(text)
    if width < 1:
        return ""
    splits_wide = not cells[width - 1]
    return "".join(cells[: width - 1 - splits_wide]) + "…"


def fitted_name(name: str, width: int) -> str:
    """A seat's number at the end of a name is what tells it apart, so that is kept."""
    number = name[-2:] if re.search(r" \d$", name) else ""
    return fitted(name.removesuffix(number), width - len(number)) + number


class Canvas:
    def __init__(self, size: Size, colours: Colours, paper: str = "") -> None:
        self.size = size
        self.width, self.height = size
        self.colours = colours
        self.paper = paper or colours.felt
        self.spots: list[Spot] = []
        self._chars = [[" "] * self.width for _ in range(self.height)]
        self._pens = [_pen(colours.text, self.paper, "") * self.width] * self.height

    def write(
        self, x: int, y: int, text: str, ink: str = "", paper: str = "", style: str = ""
    ) -> int:
        """Draw what fits of the text, and return the column after it."""
        cells = _cells(text)
        pen = _pen(ink or self.colours.text, paper or self.paper, style)
        self._put(x, y, cells, pen * len(cells))
        return x + len(cells)

    def stamp(self, x: int, y: int, picture: "Canvas") -> None:
        for row, (cells, pens) in enumerate(zip(picture._chars, picture._pens, strict=True), y):
            self._put(x, row, cells, pens)

    def centre(self, y: int, text: str, ink: str = "", style: str = "") -> None:
        text = fitted(text, self.width)
        self.prose((self.width - width_of(text)) // 2, y, text, ink, style)

    def prose(self, x: int, y: int, text: str, ink: str = "", style: str = "") -> int:
        """Like `write`, with each card on a bit of card face, where its suit shows in any theme."""
        for part in _CARD_SIGN.split(fitted(text, self.width - x)):
            if card := _CARDS.get(part):
                x = self.write(x, y, part, *self.colours.of_card(card), "bold")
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

    def spot(self, region: Region, action: str, card: Card | None = None) -> None:
        self.spots.append(Spot(region, action, card))

    def spot_at(self, offset: Offset) -> Spot | None:
        return next((s for s in reversed(self.spots) if s.region.contains_point(offset)), None)

    def strip(self, y: int) -> Strip:
        chars, runs = self._chars[y], _RUN.finditer(self._pens[y])
        segments = [Segment("".join(chars[r.start() : r.end()]), _STYLES[ord(r[1])]) for r in runs]
        return Strip(segments, self.width)

    def lines_unlike(self, other: "Canvas") -> list[int]:
        return [
            y
            for y in range(self.height)
            if self._pens[y] != other._pens[y] or self._chars[y] != other._chars[y]
        ]

    def _put(self, x: int, y: int, cells: list[str], pens: str) -> None:
        if not (0 <= y < self.height and -len(cells) < x < self.width):
            return
        end = x + len(cells)
        if x < 0 or end > self.width:
            inside = slice(max(-x, 0), self.width - x)
            x, end, cells, pens = max(x, 0), min(end, self.width), cells[inside], pens[inside]
        self._chars[y][x:end] = cells
        line = self._pens[y]
        self._pens[y] = line[:x] + pens + line[end:]
