"""Showing the whole app in ASCII, cell for cell, so that no layout changes."""

from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from mustamaija_tui.text.encoding import in_ascii


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_ascii(text), style) for text, style, _ in segments]


@lru_cache(512)
def _ascii(text: str) -> str:
    return "".join(char if char.isascii() else in_ascii(char) * cell_len(char) for char in text)
