"""Measuring, cutting and wrapping text by the terminal cells that it takes, and making it ASCII."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from mustamaija_tui.text.encoding import in_ascii

# The characters of the game's own text, which need no measuring.
_ONE_CELL_EACH = re.compile("[ -¬®-ÿ–…←-↓⌫─-◣★♔-♦✓✗✚✦✿]*")


def cells_of(text: str) -> list[str]:
    """Split the text into one string for each cell.

    A wide character or a joined emoji takes two cells, and its second string is empty.
    """
    if text.isascii() or _ONE_CELL_EACH.fullmatch(text):
        return list(text)
    text = unicodedata.normalize("NFC", text)
    spans, _width = split_graphemes(text)
    cells: list[str] = []
    for start, end, width in spans:
        if width > 0:
            cells.append(text[start:end])
        if width > 1:
            cells.append("")
    return cells


def width_of(text: str) -> int:
    """The number of cells that the text takes."""
    return len(text) if text.isascii() else len(cells_of(text))


def fitted(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    if width_of(text) <= width:
        return text
    if width <= 0:
        return ""
    return set_cell_size(text, width - 1).rstrip() + "…"


def fitted_name(name: str, width: int) -> str:
    """The name, cut to the width. A number at its end, as in "Fox 2", is never cut off."""
    number = name[-2:] if re.search(r" \d$", name) else ""
    stem = name.removesuffix(number)
    return fitted(stem, width - len(number)) + number


def wrapped(text: str, width: int) -> list[str]:
    """Break the text into lines between words. A word that is too wide stays whole."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width_of(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class AsciiFilter(LineFilter):
    """Shows the whole app in ASCII, cell for cell, so that no layout changes."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_ascii(text), style) for text, style, _ in segments]


@lru_cache(512)
def _ascii(text: str) -> str:
    """The text in ASCII. The stand-in for a wide character is repeated to keep the width."""
    return "".join(char if char.isascii() else in_ascii(char) * cell_len(char) for char in text)
