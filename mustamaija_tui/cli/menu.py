"""`mustamaija` with no command."""

from argparse import Namespace

from mustamaija_tui.cli.screen import show


def run(args: Namespace) -> None:
    show(args)
