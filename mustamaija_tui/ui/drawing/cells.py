"""Text by the cells that it takes in a terminal: measured, cut, wrapped, or put in ASCII."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from mustamaija_tui.text.encoding import in_ascii

_ONE_CELL_EACH = re.compile("[ -¬®-ÿ–…←-↓⌫─-◣★♔-♦✓✗✚✦✿]*")


def cells_of(text: str) -> list[str]:
    """One string a cell: a wide character, or a joined emoji, is followed by an empty one."""
    if text.isascii() or _ONE_CELL_EACH.fullmatch(text):
        return list(text)
    text = unicodedata.normalize("NFC", text)
    spans, _width = split_graphemes(text)
    return [cell for start, end, size in spans for cell in [text[start:end], ""][:size]]


def width_of(text: str) -> int:
    return len(text) if text.isascii() else len(cells_of(text))


def fitted(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    if width_of(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def fitted_name(name: str, width: int) -> str:
    """A seat's number at the end of a name is what tells it apart, so that is kept."""
    number = name[-2:] if re.search(r" \d$", name) else ""
    return fitted(name.removesuffix(number), width - len(number)) + number


def wrapped(text: str, width: int) -> list[str]:
    """Break between words only."""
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
    return "".join(char if char.isascii() else in_ascii(char) * cell_len(char) for char in text)
