"""A name as it travels: on one line, and short enough to show."""

from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.safe import printable


def clean_name(name: str) -> str:
    return printable(" ".join(name.split()), LONGEST_SHOWN)
