"""`mustamaija join`: sit down at a table on another machine."""

import asyncio
from argparse import Namespace

from mustamaija_tui.cli.importing import importing
from mustamaija_tui.cli.screen import make_app, need_terminal
from mustamaija_tui.net.address import parse_address
from mustamaija_tui.net.guest.joining import join_table


def run(args: Namespace) -> None:
    parse_address(args.address)
    need_terminal()
    if failed := asyncio.run(_visit(args)):
        raise SystemExit(failed)


async def _visit(args: Namespace) -> int | None:
    """The screen opens only once the host has said yes, so a refusal stays there to be read."""
    guest = await join_table(args.address, args.name, args.watch, args.settings.name)

    with importing():
        from mustamaija_tui.ui.network.lobby import Lobby

    app = make_app(args, lambda: Lobby(guest))
    await app.run_async()
    return app.return_code
