"""`mustamaija` with no command."""

from argparse import ArgumentParser, Namespace

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import show, show_plain
from mustamaija_tui.text.language import N_

SUMMARY = N_("Mustamaija, the Finnish card game. With no command, opens the menu.")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_display(parser)


def run(args: Namespace) -> None:
    (show_plain if args.plain else show)(args)
