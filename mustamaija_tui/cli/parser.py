"""The command line, put together from the commands' own modules."""

import argparse
from argparse import ArgumentError, ArgumentParser, Namespace
from collections.abc import Sequence
from itertools import takewhile

from mustamaija_tui.cli import VERSION, flags
from mustamaija_tui.cli.screen import show_menu
from mustamaija_tui.engine.rules import SEAT_COUNTS
from mustamaija_tui.text.language import N_, _

COMMANDS = (
    "play",
    "resume",
    "tour",
    "replay",
    "stats",
    "hint",
    "review",
    "levels",
    "arena",
    "host",
    "join",
)

# argparse translates its messages with this function. Those that people meet are listed here, to
# get them into our catalogues.
argparse._ = _  # type: ignore[attr-defined]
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
    """The value of `--lang`, or None if it is missing or invalid.

    It is read before the real parsing, so that help and usage errors are in that language.
    """
    parser = ArgumentParser(add_help=False, exit_on_error=False)
    flags.add_language(parser)
    try:
        args, _other_words = parser.parse_known_args(argv)
    except ArgumentError:
        return None
    return getattr(args, "lang", None)


def parse(argv: Sequence[str]) -> Namespace:
    """Parse the command line.

    The result has two functions besides the flags. `run` runs the chosen command. `usage_error`
    prints that command's usage with a message, and exits.
    """
    parser, commands = _parsers(argv)
    args, left_over = parser.parse_known_args(argv, _defaults())
    command_parser = commands.get(args.command, parser)
    if left_over and args.command:
        # The words left over may be seats that came after a flag. Only `parse_intermixed_args` can
        # read those, and it allows no subcommands. So the command's own parser starts over.
        words = list(argv)
        words.remove(args.command)
        args = command_parser.parse_intermixed_args(words, _defaults(args.command))
    elif left_over:
        parser.parse_args(argv)  # This exits, naming the words that are unknown.
    args.usage_error = command_parser.error
    if args.players is not None and len(args.players) not in SEAT_COUNTS:
        args.usage_error(_("A game has 2 to 6 seats."))
    return args


def _defaults(command: str | None = None) -> Namespace:
    """The values of the flags that shared code reads, although not every command defines them."""
    return Namespace(command=command, speed=None, plain=False, json=False, players=None)


def _parsers(argv: Sequence[str]) -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    """The main parser, and each command's parser by name.

    Only the chosen command is imported, unless the help that lists them all is asked for.
    """
    about = _("Mustamaija, the Finnish card game. With no command, opens the menu.")
    parser = ArgumentParser("mustamaija", description=about)
    parser.add_argument(
        "--version", action="version", version=VERSION, help=_("show the version and exit")
    )
    flags.add_display(parser)
    flags.add_language(parser)
    parser.set_defaults(run=show_menu)
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    before_command = takewhile(lambda word: word not in COMMANDS, argv)
    wants_help = any(word.startswith(("-h", "--h")) for word in before_command)
    for name in COMMANDS:
        if not (wants_help or name in argv):
            # An empty parser is enough to list the name in the error about an unknown command.
            subparsers.add_parser(name)
            continue
        command = __import__(f"{__package__}.{name}", fromlist=["run"])
        summary = _(command.SUMMARY)
        command_parser = subparsers.add_parser(name, help=summary, description=summary)
        command.add_arguments(command_parser)
        flags.add_language(command_parser)
        command_parser.set_defaults(run=command.run)
    return parser, subparsers.choices
