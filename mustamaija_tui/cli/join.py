"""`mustamaija join`: sit down at a table on another machine."""

import asyncio
from argparse import Namespace

from mustamaija_tui.cli.connected import show_connected
from mustamaija_tui.cli.screen import need_terminal
from mustamaija_tui.net.address import parse_address
from mustamaija_tui.net.joining import join_table


def run(args: Namespace) -> None:
    parse_address(args.address)
    need_terminal()
    asyncio.run(_visit(args))


async def _visit(args: Namespace) -> None:
    guest = await join_table(args.address, args.name, args.watch, args.settings.name)

    from mustamaija_tui.ui.network.lobby import Lobby

    await show_connected(args, lambda: Lobby(guest))
