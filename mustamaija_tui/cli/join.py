"""`mustamaija join`: sit down at a table on another machine."""

from argparse import ArgumentParser, Namespace

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import make_app, need_terminal
from mustamaija_tui.text.language import N_, _

SUMMARY = N_("join a table on another machine")


def add_arguments(parser: ArgumentParser) -> None:
    address = _("the address and invitation that the host shows")
    parser.add_argument("address", metavar="ADDRESS", help=address)
    parser.add_argument("--name", metavar="NAME", help=_("your name at the table"))
    flags.add_switch(parser, "--watch", _("join as a spectator"))
    flags.add_display(parser)


def run(args: Namespace) -> None:
    import asyncio

    from mustamaija_tui.net.address import parse_address

    parse_address(args.address)
    need_terminal(args)
    if failed := asyncio.run(_visit(args)):
        raise SystemExit(failed)


async def _visit(args: Namespace) -> int | None:
    """The screen opens only once the host has said yes, so a refusal stays there to be read."""
    from mustamaija_tui.net.guest.joining import join_table
    from mustamaija_tui.ui.network.lobby import Lobby

    guest = await join_table(args.address, args.name, args.watch, args.settings.name)
    app = make_app(args, lambda: Lobby(guest))
    await app.run_async()
    return app.return_code
