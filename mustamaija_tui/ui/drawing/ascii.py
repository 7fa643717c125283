"""Showing the whole app in ASCII, one character for one, so that no layout changes."""

import locale
import os
import sys
import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "C": "♣",
    "D": "♦",
    "H": "♥",
    "S": "♠",
    "M": "♛",
    "J": "♘",
    "Q": "♕",
    "K": "♔",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼✓✚",
    "-": "─–—╌",
    "|": "│▕",
    "#": "┏┓┗┛┃╔╗╚╝║█▀▄▌▐▅▆▇▊▉▋▎▍▏▔■",
    "=": "━═",
    ".": "┄·…",
    ":": "┆░",
    "/": "▚╱",
    "_": "▁▂▃",
    "<": "←◂",
    ">": "→▸",
    "^": "↑▲",
    "v": "↓▼",
    "o": "●",
    "%": "★",
    "@": "✿",
    "*": "✦",
    "x": "×",
    '"': "”",
}
_TABLE = {ord(sign): stand_in for stand_in, signs in _STAND_INS.items() for sign in signs}


def terminal_lacks_unicode() -> bool:
    if sys.platform == "win32":  # Python writes to the console in UTF-16, whatever the code page.
        return False
    # Python swaps a plain "C" locale for a UTF-8 one, which the terminal knows nothing of.
    swapped = bool(sys.flags.utf8_mode) and os.environ.get("LANG") in ("C", "POSIX")
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    encoding = named.partition(".")[2] or (locale.getencoding() if named else "utf8")
    return swapped or not encoding.lower().replace("-", "").startswith("utf8")


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_ascii(text), style) for text, style, _ in segments]


@lru_cache(512)
def _ascii(text: str) -> str:
    return "".join(char if char.isascii() else _unaccented(char) for char in text.translate(_TABLE))


def _unaccented(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0]
    return (base if base.isascii() else "?") * cell_len(char)
