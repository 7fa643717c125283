"""`mustamaija tour`: open the tour, a series of matches against ever stronger opponents."""

from argparse import ArgumentParser, Namespace

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import show, show_plain
from mustamaija_tui.text.language import N_

SUMMARY = N_("open the tour: evenings in rising company")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_display(parser)


def run(args: Namespace) -> None:
    if args.plain:
        from mustamaija_tui.plain.tour import go_on_tour

        show_plain(args, go_on_tour)
    else:
        from mustamaija_tui.ui.screens.tour import TourScreen

        show(args, TourScreen)
