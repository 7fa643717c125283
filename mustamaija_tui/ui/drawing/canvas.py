"""A grid of cells to draw overlapping cards on, which remembers what a click would hit."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip

from mustamaija_tui.engine.cards import DECK, Card
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.players import SEAT_SIGNS
from mustamaija_tui.ui.drawing.cells import cells_of, fitted, width_of
from mustamaija_tui.ui.drawing.colours import Colours

ROUND, HEAVY, DOUBLE, DASHED = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝", "╭┄╮┆╰╯"

_CARDS = {card_sign(card): card for card in DECK}
_CARD_OR_PLAYER = re.compile(rf"([♣♦♥♠](?:10|[2-9JQKA])|[{SEAT_SIGNS}] [^\s.,:!]+(?: \d\b)?)")

Meaning = Card | str  # What a click stands for: a card to pick, or an action to run.

# A "pen" is one character that stands for a style, by its place in these lists. The styles of a
# whole line are then a string, which is quick to compare and to split into runs.
_STYLES: list[Style] = []
_INKS: list[str] = []
_PAPERS: list[str] = []
_RUN = re.compile(r"(.)\1*", re.DOTALL)


@cache
def _pen(ink: str, paper: str, style: str) -> str:
    _STYLES.append(Style.parse(f"{style} {ink} on {paper}"))
    _INKS.append(ink)
    _PAPERS.append(paper)
    return chr(len(_STYLES) - 1)


class Canvas:
    """Whatever is drawn past an edge is cut off. Text keeps the paper under it unless given one."""

    def __init__(self, size: Size, colours: Colours, paper: str = "") -> None:
        self.size = size
        self.width, self.height = size
        self.colours = colours
        self.paper = paper or colours.felt
        self.spots: list[tuple[Region, Meaning]] = []
        self._chars = [[" "] * self.width for _ in range(self.height)]
        self._pens = [_pen(colours.text, self.paper, "") * self.width] * self.height

    def write(
        self, x: int, y: int, text: str, ink: str = "", paper: str = "", style: str = ""
    ) -> int:
        """Write the text, and return the column after it."""
        cells = cells_of(text)
        pen = _pen(ink or self.colours.text, paper or self._paper_at(x, y), style)
        self._put(x, y, cells, pen * len(cells))
        return x + len(cells)

    def prose(self, x: int, y: int, text: str, ink: str = "", style: str = "") -> int:
        """Like `write`, with each card on a bit of card face and each player in their colour."""
        for index, part in enumerate(_CARD_OR_PLAYER.split(fitted(text, self.width - x))):
            if card := _CARDS.get(part):
                x = self.write(x, y, part, *self.colours.of_card(card), "bold")
            elif index % 2:
                x = self.write(x, y, part, self.colours.seats[SEAT_SIGNS.index(part[0])], "", style)
            elif part:
                x = self.write(x, y, part, ink, style=style)
        return x

    def centre(
        self, y: int, text: str, ink: str = "", style: str = "", within: Region | None = None
    ) -> None:
        x, _, width, _ = within or self.size.region
        text = fitted(text, width)
        self.prose(x + (width - width_of(text)) // 2, y, text, ink, style)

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

    def pixels(self, x: int, y: int, rows: Sequence[Sequence[str]]) -> None:
        """Square dots of colour, two to a cell. An empty colour leaves what was there."""
        for row, pair in enumerate(zip(rows[::2], rows[1::2], strict=True), y):
            if not 0 <= row < self.height:
                continue
            chars, pens = self._chars[row], list(self._pens[row])
            for column, (upper, lower) in enumerate(zip(*pair, strict=True), x):
                if (upper or lower) and 0 <= column < self.width:
                    below = ord(pens[column])
                    upper = upper or _PAPERS[below]
                    lower = lower or (_INKS if chars[column] == "▄" else _PAPERS)[below]
                    chars[column] = " " if upper == lower else "▄"
                    pens[column] = _pen(lower, upper, "")
            self._pens[row] = "".join(pens)

    def stamp(self, x: int, y: int, picture: "Canvas") -> None:
        for row in range(max(-y, 0), min(picture.height, self.height - y)):
            self._put(x, y + row, picture._chars[row], picture._pens[row])

    def spot(self, region: Region, meaning: Meaning) -> None:
        self.spots.append((region, meaning))

    def strip(self, y: int) -> Strip:
        return _strip(tuple(self._chars[y]), self._pens[y])

    def lines_unlike(self, other: "Canvas") -> list[int]:
        return [
            y
            for y in range(self.height)
            if self._pens[y] != other._pens[y] or self._chars[y] != other._chars[y]
        ]

    def _paper_at(self, x: int, y: int) -> str:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return _PAPERS[ord(self._pens[y][x])] if inside else self.paper

    def _put(self, x: int, y: int, cells: list[str], pens: str) -> None:
        if not (cells and 0 <= y < self.height and -len(cells) < x < self.width):
            return
        end = x + len(cells)
        if x < 0 or end > self.width:
            inside = slice(max(-x, 0), self.width - x)
            x, end, cells, pens = max(x, 0), min(end, self.width), cells[inside], pens[inside]
        chars, line = self._chars[y], self._pens[y]
        if x and not chars[x]:  # A wide character that is half covered is wiped out whole.
            chars[x - 1] = " "
        if end < self.width and not chars[end]:
            chars[end] = " "
        chars[x:end] = cells
        self._pens[y] = line[:x] + pens + line[end:]


@lru_cache(256)
def _strip(cells: tuple[str, ...], pens: str) -> Strip:
    """A line that comes back, as when the cursor does, also has its escape sequences ready."""
    segments = [
        Segment("".join(cells[run.start() : run.end()]), _STYLES[ord(run[1])])
        for run in _RUN.finditer(pens)
    ]
    return Strip(segments, len(cells))
