"""`mustamaija host`: open a table for players on other machines."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import need_terminal, run_app, show_plain
from mustamaija_tui.engine.rules import PRESETS, default_rules
from mustamaija_tui.net.headless import keep_open
from mustamaija_tui.net.host import HostPlace, open_table
from mustamaija_tui.net.options import TWO_PEOPLE, HostingOptions
from mustamaija_tui.storage.hosted_tables import TableFile, saved_tables
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.web.server import WebServer

SUMMARY = N_("open a table for players on other machines")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_number(parser, "--port", _("the port to listen on"), least=0, most=65535)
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
    """Host a new table, or with `--resume` a saved one."""
    options = _hosting_options(args)
    tables, damaged = saved_tables()
    if args.resume:
        file = options.applied_to(_table_to_reopen(args, tables, damaged))
    else:
        file = options.new_table(seated=not args.headless)
    for other in tables:
        if other.unfinished and other is not file:
            names, _started = other.summary
            message = _("{names} have an unfinished game. To reopen it: host --resume --port {n}")
            args.notices.append(message.format(names=names, n=other.hosted.port))
    _show(args, WebServer(file))


def _hosting_options(args: Namespace) -> HostingOptions:
    """The options that the flags give. Without `--players`, the table is for two people."""
    setup = TWO_PEOPLE
    if players := args.players:
        setup = TableSetup(tuple(players), default_rules(len(players)))
    setup = replace(setup, rules=PRESETS.get(args.rules, setup.rules), target=args.match)
    options = HostingOptions(
        name=args.settings.name,
        setup=setup,
        allows_undo=args.allow_undo,
        allows_hints=args.allow_hints,
        web=args.web,
        bind=args.bind,
        port=args.port,
    )
    options.change("watch", args.watch)  # Set this way, watching also allows browsers.
    return options


def _table_to_reopen(args: Namespace, tables: list[TableFile], damaged: list[str]) -> TableFile:
    """The saved table that `--resume` means: the one on `--port`, or else the latest.

    `tables` are the saved tables, latest first. `damaged` has a message for each unreadable file.
    """
    if args.players or args.rules or args.match:
        raise Refusal(
            _("--resume brings its own seats and rules: leave out --players, --rules and --match.")
        )
    if not tables:
        raise Refusal(" ".join([*damaged, _("There is no hosted table to reopen.")]))
    args.notices += damaged
    # With several tables on one machine, the port tells which of them is meant.
    on_port = [table for table in tables if table.hosted.port == args.port]
    if args.port is not None and not on_port:
        message = _("No saved table had port {n}, so the latest one moves there: {names}.")
        names, _started = tables[0].summary
        args.notices.append(message.format(n=args.port, names=names))
    unfinished_on_port = [table for table in on_port if table.unfinished]
    candidates = unfinished_on_port or on_port or tables
    return candidates[0]


def _show(args: Namespace, server: WebServer) -> None:
    """Host the table in the chosen front end: headless, plain or full screen."""
    if args.headless:
        with suppress(KeyboardInterrupt):
            asyncio.run(_host_without_screen(args, server))
    elif args.plain:
        from mustamaija_tui.plain.network import host

        show_plain(args, lambda console: host(console, server, args.watch))
    else:
        try:
            need_terminal(args)
        except Refusal as refusal:
            message = _("The lobby needs a terminal. Without one, use: host --headless or --plain")
            raise Refusal(message) from refusal
        asyncio.run(_host_on_screen(args, server))


async def _host_without_screen(args: Namespace, server: WebServer) -> None:
    """Host with no front end and no seat for the host, and print what happens as a log."""

    def say(line: str) -> None:
        with suppress(OSError):  # A closed standard output must not end the game.
            print(line, flush=True)

    for notice in args.notices:
        print(f"mustamaija: {notice}", file=sys.stderr)
    await keep_open(await HostPlace.open(server, args.settings, watch=True), say)


async def _host_on_screen(args: Namespace, server: WebServer) -> None:
    """Host on the full screen. The port is opened first, so an error is printed to the shell."""
    from mustamaija_tui.ui.network.host import HostLobby

    sitting = await open_table(server, args.settings, args.watch)
    await run_app(args, lambda: HostLobby(sitting))
