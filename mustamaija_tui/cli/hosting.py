"""The work of `mustamaija host`, apart from its flags because it loads the network code."""

import asyncio
import sys
from argparse import Namespace
from contextlib import suppress

from mustamaija_tui.cli.screen import make_app, need_terminal, show_plain
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.net.host.headless import keep_open
from mustamaija_tui.net.host.opening import TWO_PEOPLE, new_table, seat_host
from mustamaija_tui.net.host.seated_host import open_and_sit
from mustamaija_tui.storage.hosted_tables import TableFile, saved_tables
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.web.server import WebServer


def open_table(args: Namespace) -> None:
    file = _last_table(args) if args.resume else _new_table(args)
    hosted = file.hosted
    hosted.bind = args.bind or hosted.bind
    hosted.port = hosted.port if args.port is None else args.port
    hosted.allows_undo |= args.allow_undo
    hosted.allows_hints |= args.allow_hints
    hosted.web |= args.web or args.watch
    server = WebServer(file, lambda: PAUSES[args.settings.speed])
    if args.headless:
        for notice in args.notices:
            print(f"mustamaija: {notice}", file=sys.stderr)
        with suppress(KeyboardInterrupt):
            asyncio.run(keep_open(server, _say))
    elif args.plain:
        from mustamaija_tui.plain.hosting import host

        show_plain(args, lambda console: host(console, server, args.watch))
    else:
        try:
            need_terminal(args)
        except Refusal as refusal:
            message = _("The lobby needs a terminal. Without one, use: host --headless or --plain")
            raise Refusal(message) from refusal
        if failed := asyncio.run(_host_on_screen(args, server)):
            raise SystemExit(failed)


async def _host_on_screen(args: Namespace, server: WebServer) -> int:
    """The screen opens only once the port has, so that a refusal stays there to be read."""
    guest = await open_and_sit(server, args.watch)

    from mustamaija_tui.ui.network.host_lobby import HostLobby

    app = make_app(args, lambda: HostLobby(guest, server))
    await app.run_async()
    return 1 if app.return_code is None else app.return_code


def _new_table(args: Namespace) -> TableFile:
    hosted = new_table(args.players or TWO_PEOPLE, PRESETS.get(args.rules))
    hosted.target = args.match
    if not (args.headless or args.watch):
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
