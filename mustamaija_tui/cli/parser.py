"""Every command and flag."""

import argparse
from argparse import SUPPRESS, ArgumentParser, HelpFormatter, Namespace
from collections.abc import Sequence
from pathlib import Path

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.cli import VERSION
from mustamaija_tui.cli.values import seat, whole_number
from mustamaija_tui.engine.rules import PRESETS, SEAT_COUNTS
from mustamaija_tui.storage.settings import CHOICES
from mustamaija_tui.text.language import LANGUAGES, N_, _

# argparse words its own messages through a module-level `_`; these are the ones people meet.
vars(argparse)["_"] = _
_ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("not allowed with argument %s"),
)


def asked_language(argv: Sequence[str]) -> str | None:
    """`--lang`, found ahead of parsing so that help and usage errors are in that language."""
    words = [word for argument in argv for word in argument.split("=", 1)]
    pairs = zip(words, words[1:], strict=False)  # noqa: RUF007
    return next((value for flag, value in pairs if flag == "--lang" and value in LANGUAGES), None)


def parse(argv: Sequence[str]) -> Namespace:
    parser = _parser(argv)
    args = parser.parse_args(argv, Namespace(lang=None, speed=None))
    players = getattr(args, "players", None)
    if players is not None and len(players) not in SEAT_COUNTS:
        args.usage_error(_("A game has 2 to 6 seats."))
    if args.command == "arena" and any(player.human for player in args.players):
        args.usage_error(_("The arena is for computer players only."))
    return args


def _parser(argv: Sequence[str]) -> ArgumentParser:
    parser = ArgumentParser(
        "mustamaija",
        formatter_class=_formatter,
        description=_("Mustamaija, the Finnish card game. With no command, opens the menu."),
    )
    parser.add_argument(
        "--version",
        action="version",
        version=VERSION,
        help=_("show the version and exit"),
    )
    _add(parser, "--lang", "--speed")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (summary, arguments) in _COMMANDS.items():
        command = commands.add_parser(
            name, help=_(summary), description=_(summary), formatter_class=_formatter
        )
        if name in argv:  # The others' flags would only take time to build.
            _add(command, *arguments.split(), "--lang")
            command.set_defaults(usage_error=command.error)
    return parser


def _formatter(prog: str) -> HelpFormatter:
    """Asking the terminal for its width would import shutil, and three compressors with it."""
    return HelpFormatter(prog, width=79)


def _add(parser: ArgumentParser, *names: str) -> None:
    for name in names:
        summary, options = _ARGUMENTS[name]
        parser.add_argument(name, help=_(summary), **options)  # type: ignore[arg-type]


_COMMANDS = {
    "play": (
        N_("go straight to the table"),
        "--players --rules --seed --match --from --record --plain --speed",
    ),
    "resume": (N_("continue the latest unfinished game"), "--plain --speed"),
    "replay": (N_("watch a recorded game, or check it with --json"), "file --json --speed"),
    "stats": (N_("statistics of finished games"), "--json"),
    "hint": (N_("suggest a move at the end of a record"), "file --level --seed --json"),
    "review": (N_("judge every move of a recorded game"), "file --json"),
    "arena": (
        N_("play computer players against each other"),
        "players --games --rules --seed --records --jobs --json",
    ),
    "host": (
        N_("open a table for players on other machines"),
        "--port --bind --players --rules --match --allow-undo --allow-hints --web --headless "
        "--resume --speed",
    ),
    "join": (N_("join a table on another machine"), "address --name --watch --speed"),
}

_SEATS = N_("human, human:NAME, a computer level or exec:COMMAND")
_FLAG: dict[str, object] = {"action": "store_true"}
_ARGUMENTS: dict[str, tuple[str, dict[str, object]]] = {
    "--lang": (N_("language"), {"choices": tuple(LANGUAGES), "default": SUPPRESS}),
    "--speed": (N_("pauses and animation"), {"choices": CHOICES["speed"], "default": SUPPRESS}),
    "--json": (N_("print the result as JSON"), _FLAG),
    "file": (N_("a game record"), {"type": Path, "metavar": "FILE"}),
    "players": (_SEATS, {"type": seat, "nargs": "+", "metavar": "SEAT"}),
    "--players": (_SEATS, {"type": seat, "nargs": "+", "metavar": "SEAT"}),
    "--rules": (N_("default: duel for two, traditional for more"), {"choices": tuple(PRESETS)}),
    "--seed": (
        N_("the number that decides the deal and the computer's choices"),
        {"type": whole_number(0, 2**64), "metavar": "N"},
    ),
    "--match": (
        N_("play until someone has been left with Maija N times"),
        {"type": whole_number(1, 99), "metavar": "N"},
    ),
    "--from": (
        N_("play on from the end of a record"),
        {"type": Path, "metavar": "FILE", "dest": "source"},
    ),
    "--record": (
        N_("keep this file up to date after every move"),
        {"type": Path, "metavar": "FILE"},
    ),
    "--plain": (N_("lines of text instead of the full screen"), _FLAG),
    "--level": (N_("the computer level that advises"), {"choices": LEVELS, "default": "master"}),
    "--games": (
        N_("how many games to play"),
        {"type": whole_number(1, 10**8), "metavar": "N", "default": 100},
    ),
    "--records": (N_("write each game into this folder"), {"type": Path, "metavar": "DIR"}),
    "--jobs": (
        N_("how many cores to use (default: all)"),
        {"type": whole_number(1, 1024), "metavar": "N"},
    ),
    "--port": (N_("the port to listen on"), {"type": whole_number(0, 65535), "metavar": "N"}),
    "--bind": (N_("the address to listen on"), {"metavar": "ADDRESS"}),
    "--allow-undo": (N_("let players ask for undo"), _FLAG),
    "--allow-hints": (N_("let players ask for hints"), _FLAG),
    "--web": (N_("also offer a link for guests with only a browser"), _FLAG),
    "--headless": (N_("keep the table open with no screen"), _FLAG),
    "--resume": (N_("reopen the table that was hosted last"), _FLAG),
    "address": (N_("the address and invitation that the host shows"), {"metavar": "ADDRESS"}),
    "--name": (N_("your name at the table"), {"metavar": "NAME"}),
    "--watch": (N_("join as a spectator"), _FLAG),
}
