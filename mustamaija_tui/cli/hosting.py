"""The work of `mustamaija host`, apart from its flags because it loads the network code."""

import asyncio
import sys
from argparse import Namespace
from contextlib import suppress

from mustamaija_tui.cli.screen import make_app
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.net.host.headless import keep_open
from mustamaija_tui.net.host.opening import TWO_PEOPLE, new_table, seat_host
from mustamaija_tui.net.host.seated_host import open_and_sit
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.storage.hosted_tables import TableFile, saved_tables
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


def open_table(args: Namespace) -> None:
    file = _last_table(args) if args.resume else _new_table(args)
    hosted = file.hosted
    hosted.bind = args.bind or hosted.bind
    hosted.port = hosted.port if args.port is None else args.port
    hosted.allows_undo |= args.allow_undo
    hosted.allows_hints |= args.allow_hints
    hosted.web |= args.web
    server = Server(file, lambda: PAUSES[args.speed or args.settings.speed])
    if args.headless:
        for notice in args.notices:
            print(f"mustamaija: {notice}", file=sys.stderr)
        with suppress(KeyboardInterrupt):
            asyncio.run(keep_open(server, _say))
    elif sys.stdin and sys.stdin.isatty():
        if failed := asyncio.run(_host_on_screen(args, server)):
            raise SystemExit(failed)
    else:
        raise Refusal(_("The lobby needs a terminal. Without one, use: host --headless"))


async def _host_on_screen(args: Namespace, server: Server) -> int | None:
    """The screen opens only once the port has, so that a refusal stays there to be read."""
    guest = await open_and_sit(server)

    from mustamaija_tui.ui.network.host_lobby import HostLobby

    app = make_app(args, lambda: HostLobby(guest, server))
    await app.run_async()
    return app.return_code


def _new_table(args: Namespace) -> TableFile:
    hosted = new_table(args.players or TWO_PEOPLE, PRESETS.get(args.rules))
    hosted.target = args.match
    if not args.headless:
        seat_host(hosted, args.settings.name)
    return TableFile(hosted)


def _last_table(args: Namespace) -> TableFile:
    if args.players or args.rules or args.match:
        raise Refusal(
            _("--resume brings its own seats and rules: leave out --players, --rules and --match.")
        )
    tables, skipped = saved_tables()
    if not tables:
        raise Refusal(" ".join([*skipped, _("There is no hosted table to reopen.")]))
    args.notices += skipped
    # With several tables on one machine, the port tells which of them is meant.
    return next((file for file in tables if file.hosted.port == args.port), tables[0])


def _say(line: str) -> None:
    with suppress(OSError):  # The table goes on though nobody reads its log.
        print(line, flush=True)
