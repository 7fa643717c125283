"""Reading the values of flags."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable


def seat(text: str) -> Player:
    kind, colon, rest = text.partition(":")
    kind = kind.strip().lower()
    if kind == "human":
        return Player(rest)
    if kind in LEVELS and not colon:
        return Player("", kind)
    if kind == "exec" and rest.strip():
        return Player("", "exec", rest)
    raise ArgumentTypeError(
        _(
            '"{text}" is not a seat. A seat is human, human:NAME, {levels} or exec:COMMAND.',
            text=printable(text, 60),
            levels=", ".join(LEVELS),
        )
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.strip().isdecimal() and len(text) < 30 and least <= int(text) <= most:
            return int(text)
        message = _('"{text}" is not a whole number from {least} to {most}.')
        raise ArgumentTypeError(message.format(text=printable(text, 60), least=least, most=most))

    return read
