"""`mustamaija arena`: computer players against each other."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mustamaija_tui.cli import flags
from mustamaija_tui.text.language import N_, _

SUMMARY = N_("play computer players against each other")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_seats(parser, "players")
    flags.add_number(parser, "--games", 1, 10**8, _("how many games to play"), default=100)
    flags.add_seed(parser)
    records = _("write each game into this folder")
    parser.add_argument("--records", type=Path, metavar="DIR", help=records)
    flags.add_number(parser, "--jobs", 1, 1024, _("how many cores to use (default: all)"))
    flags.add_json(parser)


def run(args: Namespace) -> None:
    from mustamaija_tui.cli.arena_run import run_arena

    if any(player.human for player in args.players):
        args.usage_error(_("The arena is for computer players only."))
    run_arena(args)
