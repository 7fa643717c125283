"""`mustamaija join`: sit down at a table on another machine."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import need_terminal, run_app, show_plain
from mustamaija_tui.net.address import parse_address
from mustamaija_tui.net.joining import join
from mustamaija_tui.text.language import N_, _

SUMMARY = N_("join a table on another machine")


def add_arguments(parser: ArgumentParser) -> None:
    address = _("the address and invitation that the host shows")
    parser.add_argument("address", metavar="ADDRESS", help=address)
    parser.add_argument("--name", metavar="NAME", help=_("your name at the table"))
    flags.add_switch(parser, "--watch", _("join as a spectator"))
    flags.add_display(parser)


def run(args: Namespace) -> None:
    parse_address(args.address)  # A bad address is reported before anything else.
    need_terminal(args)
    if args.plain:
        from mustamaija_tui.plain import network

        show_plain(args, lambda console: network.join(console, args.address, args.name, args.watch))
    else:
        asyncio.run(_visit(args))


async def _visit(args: Namespace) -> None:
    """Join the table, and then open the full screen.

    Joining comes first, so that a refusal is printed in the shell.
    """
    from mustamaija_tui.ui.network.lobby import LobbyScreen

    say = partial(print, file=sys.stderr)
    sitting = await join(args.address, args.name, args.watch, args.settings.name, say)
    await run_app(args, lambda: LobbyScreen(sitting))
