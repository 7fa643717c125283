"""A grid of cells to draw overlapping cards on, which remembers what a click would hit.

"Ink" is a foreground colour and "paper" a background colour. A "pen" is a single character that
stands for one combination of ink, paper and style, so that a line's styles can be kept as a string.
"""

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

# The lines of a box: top left, across, top right, side, bottom left, bottom right.
ROUND = "╭─╮│╰╯"
HEAVY = "┏━┓┃┗┛"
DOUBLE = "╔═╗║╚╝"
DASHED = "╭┄╮┆╰╯"

_CARDS = {card_sign(card): card for card in DECK}
_CARD = "[♣♦♥♠](?:10|[2-9JQKA])"
_PLAYER = rf"[{SEAT_SIGNS}] [^\s.,:!]+(?: \d\b)?"  # A seat's sign, a word, and perhaps a number.
_CARD_OR_PLAYER = re.compile(f"({_CARD}|{_PLAYER})")

Meaning = Card | str  # What a click stands for: a card to pick, or an action to run.

# A pen's character code is its index in these lists. A string of pens is quick to compare, and to
# split into runs.
_STYLES: list[Style] = []
_INKS: list[str] = []
_PAPERS: list[str] = []
_RUN = re.compile(r"(.)\1*", re.DOTALL)  # One pen, repeated.


@cache
def _pen(ink: str, paper: str, style: str) -> str:
    """Register a style, and return its pen: the character whose code is its index in the lists."""
    _STYLES.append(Style.parse(f"{style} {ink} on {paper}"))
    _INKS.append(ink)
    _PAPERS.append(paper)
    return chr(len(_STYLES) - 1)


class Canvas:
    """A grid of cells, each with a character, an ink and a paper (its background colour).

    Whatever is drawn past an edge is cut off. Text keeps the paper under it unless given one.
    """

    def __init__(self, size: Size, colours: Colours, paper: str = "") -> None:
        self.size = size
        self.width, self.height = size
        self.colours = colours
        self.paper = paper or colours.felt
        self.spots: list[tuple[Region, Meaning]] = []
        self._chars = [[" "] * self.width for _ in range(self.height)]
        blank_line = _pen(colours.text, self.paper, "") * self.width
        self._pens = [blank_line] * self.height

    def write(
        self, x: int, y: int, text: str, ink: str = "", paper: str = "", style: str = ""
    ) -> int:
        """Write the text, and return the column after it."""
        cells = cells_of(text)
        pen = _pen(ink or self.colours.text, paper or self._paper_at(x, y), style)
        self._put(x, y, cells, pen * len(cells))
        return x + len(cells)

    def prose(self, x: int, y: int, text: str, ink: str = "", style: str = "") -> int:
        """Like `write`, but card names look like cards and players get their seat's colour."""
        parts = _CARD_OR_PLAYER.split(fitted(text, self.width - x))
        for index, part in enumerate(parts):
            is_match = index % 2 == 1  # `split` gives plain text and matches by turns.
            if card := _CARDS.get(part):
                card_ink, card_paper = self.colours.of_card(card)
                x = self.write(x, y, part, card_ink, card_paper, "bold")
            elif is_match:  # A match that is not a card is a player's sign and name.
                seat = SEAT_SIGNS.index(part[0])
                x = self.write(x, y, part, self.colours.seats[seat], style=style)
            elif part:
                x = self.write(x, y, part, ink, style=style)
        return x

    def centre(
        self, y: int, text: str, ink: str = "", style: str = "", within: Region | None = None
    ) -> None:
        """Write a line of `prose` in the middle of the canvas, or of a region's columns."""
        room = within or self.size.region
        text = fitted(text, room.width)
        self.prose(room.x + (room.width - width_of(text)) // 2, y, text, ink, style)

    def box(
        self, region: Region, lines: str = ROUND, ink: str = "", paper: str = "", style: str = ""
    ) -> None:
        """Draw the outline of a region, and blank its inside."""
        x, y, width, height = region
        top_left, across, top_right, side, bottom_left, bottom_right = list(lines)
        self.write(x, y, top_left + across * (width - 2) + top_right, ink, paper, style)
        for row in range(y + 1, y + height - 1):
            self.write(x, row, side + " " * (width - 2) + side, ink, paper, style)
        bottom = bottom_left + across * (width - 2) + bottom_right
        self.write(x, y + height - 1, bottom, ink, paper, style)

    def pixels(self, x: int, y: int, rows: Sequence[Sequence[str]]) -> None:
        """Draw square dots of colour, two to a cell. An empty colour leaves what was there."""
        pairs_of_rows = zip(rows[::2], rows[1::2], strict=True)
        for line, (upper_row, lower_row) in enumerate(pairs_of_rows, y):
            if 0 <= line < self.height:
                self._put_dots(x, line, upper_row, lower_row)

    def stamp(self, x: int, y: int, picture: "Canvas") -> None:
        """Copy another canvas onto this one. Its clickable spots are not copied."""
        for row in range(max(-y, 0), min(picture.height, self.height - y)):
            self._put(x, y + row, picture._chars[row], picture._pens[row])

    def spot(self, region: Region, meaning: Meaning) -> None:
        """Make a region clickable. `meaning` is the card that a click picks, or the action it runs.

        Where regions overlap, the one that was added last wins.
        """
        self.spots.append((region, meaning))

    def strip(self, y: int) -> Strip:
        """One line, in the form that Textual draws."""
        return _strip(tuple(self._chars[y]), self._pens[y])

    def lines_unlike(self, other: "Canvas") -> list[int]:
        """The numbers of the lines that differ from those of another canvas of the same size."""
        return [
            y
            for y in range(self.height)
            if self._pens[y] != other._pens[y] or self._chars[y] != other._chars[y]
        ]

    def _paper_at(self, x: int, y: int) -> str:
        """The background colour of a cell. Outside the canvas, it is the canvas's own."""
        inside = 0 <= x < self.width and 0 <= y < self.height
        return _PAPERS[ord(self._pens[y][x])] if inside else self.paper

    def _put_dots(self, x: int, y: int, upper_row: Sequence[str], lower_row: Sequence[str]) -> None:
        """Draw two rows of dots on one line, with the half block "▄".

        The upper dot is the cell's background and the lower dot its ink. A dot with an empty colour
        keeps the colour that was there.
        """
        chars = self._chars[y]
        pens = list(self._pens[y])
        for column, (upper, lower) in enumerate(zip(upper_row, lower_row, strict=True), x):
            if not (upper or lower) or not 0 <= column < self.width:
                continue
            old_pen = ord(pens[column])
            if not upper:
                upper = _PAPERS[old_pen]
            if not lower:
                lower = _INKS[old_pen] if chars[column] == "▄" else _PAPERS[old_pen]
            chars[column] = " " if upper == lower else "▄"
            pens[column] = _pen(lower, upper, "")
        self._pens[y] = "".join(pens)

    def _put(self, x: int, y: int, cells: list[str], pens: str) -> None:
        """Replace a stretch of one line with these cells, which have a pen each."""
        end = x + len(cells)
        in_sight = 0 <= y < self.height and end > 0 and x < self.width
        if not cells or not in_sight:
            return
        if x < 0 or end > self.width:  # Cut off what lies past the left or right edge.
            inside = slice(max(-x, 0), self.width - x)
            cells = cells[inside]
            pens = pens[inside]
            x = max(x, 0)
            end = min(end, self.width)
        chars = self._chars[y]
        # An empty string is the right half of a wide character. If the new cells cover only half
        # of a wide character, blank its other half.
        if x > 0 and not chars[x]:
            chars[x - 1] = " "
        if end < self.width and not chars[end]:
            chars[end] = " "
        chars[x:end] = cells
        old_pens = self._pens[y]
        self._pens[y] = old_pens[:x] + pens + old_pens[end:]


@lru_cache(256)
def _strip(cells: tuple[str, ...], pens: str) -> Strip:
    """Make a strip with one segment for each run of the same pen.

    It is cached, because the same lines are drawn again and again as the cursor moves.
    """
    segments = []
    for run in _RUN.finditer(pens):
        text = "".join(cells[run.start() : run.end()])
        pen = run[1]
        segments.append(Segment(text, _STYLES[ord(pen)]))
    return Strip(segments, len(cells))
