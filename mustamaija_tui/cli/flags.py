"""Flags that several commands share, and reading their values."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import CHOICES
from mustamaija_tui.text.language import LANGUAGES, _
from mustamaija_tui.text.safe import printable


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default=SUPPRESS, help=_("language"))


def add_display(parser: ArgumentParser) -> None:
    """Add `--plain` and `--speed`.

    Both may come before or after the subcommand. They have no defaults here, because a subcommand's
    default would overwrite a value given before the subcommand.
    """
    plain = _("lines of text instead of the full screen")
    speed = _("pauses and animation")
    parser.add_argument("--plain", action="store_true", default=SUPPRESS, help=plain)
    parser.add_argument("--speed", choices=CHOICES["speed"], default=SUPPRESS, help=speed)


def add_switch(parser: ArgumentParser, name: str, about: str) -> None:
    parser.add_argument(name, action="store_true", help=about)


def add_number(
    parser: ArgumentParser, name: str, about: str, least: int, most: int, default: int | None = None
) -> None:
    """Add a flag that takes a whole number from `least` to `most`. `about` is its help text."""
    number = _whole_number(least, most)
    parser.add_argument(name, type=number, default=default, metavar="N", help=about)


def add_json(parser: ArgumentParser) -> None:
    add_switch(parser, "--json", _("print the result as JSON"))


def add_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("a game record"))


def add_seats(parser: ArgumentParser, name: str = "--players") -> None:
    """Add the argument `name`, which lists who plays each seat, and add `--rules`."""
    seats = _("human, human:NAME, a computer level or exec:COMMAND")
    parser.add_argument(name, type=_seat, nargs="+", metavar="SEAT", help=seats)
    rules = _("default: duel for two, traditional for more")
    parser.add_argument("--rules", choices=PRESETS, help=rules)


def add_seed(parser: ArgumentParser) -> None:
    about = _("the number that decides the deal and the computer's choices")
    add_number(parser, "--seed", about, least=0, most=2**64)


def add_match(parser: ArgumentParser) -> None:
    about = _("play until someone has been left with Maija N times")
    add_number(parser, "--match", about, least=1, most=99)


def _seat(text: str) -> Player:
    """The player that an argument such as `human:Aino`, `casual` or `exec:./bot` names."""
    kind, colon, name_or_command = text.partition(":")
    kind = kind.strip().lower()
    if kind == "human":
        return Player(name_or_command)
    if kind in LEVELS and not colon:
        return Player("", kind)
    if kind == "exec" and name_or_command.strip():
        return Player("", "exec", name_or_command)
    raise ArgumentTypeError(
        _(
            '"{text}" is not a seat. A seat is human, human:NAME, {levels} or exec:COMMAND.',
            text=printable(text, 60),
            levels=", ".join(LEVELS),
        )
    )


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argparse type that reads a whole number within these bounds."""

    def read(text: str) -> int:
        # Python refuses to convert thousands of digits, so the length is checked first.
        is_number = text.strip().isdecimal() and len(text) < 30
        if is_number and least <= int(text) <= most:
            return int(text)
        message = _('"{text}" is not a whole number from {least} to {most}.')
        raise ArgumentTypeError(message.format(text=printable(text, 60), least=least, most=most))

    return read
