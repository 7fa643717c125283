"""`mustamaija host`: open a table for players on other machines."""

from argparse import ArgumentParser, Namespace

from mustamaija_tui.cli import flags
from mustamaija_tui.text.language import N_, _

SUMMARY = N_("open a table for players on other machines")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_number(parser, "--port", 0, 65535, _("the port to listen on"))
    parser.add_argument("--bind", metavar="ADDRESS", help=_("the address to listen on"))
    flags.add_seats(parser)
    flags.add_match(parser)
    flags.add_switch(parser, "--allow-undo", _("let players ask for undo"))
    flags.add_switch(parser, "--allow-hints", _("let players ask for hints"))
    flags.add_switch(parser, "--web", _("also offer a link for guests with only a browser"))
    flags.add_switch(parser, "--watch", _("take no seat, and show the table for all to see"))
    flags.add_switch(parser, "--headless", _("keep the table open with no screen"))
    flags.add_switch(parser, "--resume", _("reopen the table that was hosted last"))
    flags.add_display(parser)


def run(args: Namespace) -> None:
    from mustamaija_tui.cli.hosting import open_table

    open_table(args)
