"""Starting the full screen. This is the only place where a command imports Textual."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from mustamaija_tui.storage.record import Record
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, current_language

if TYPE_CHECKING:
    from textual.screen import Screen

    from mustamaija_tui.table.table import Table
    from mustamaija_tui.ui.app import MustamaijaApp


def show(args: Namespace, first: "Callable[[], Screen[None]] | None" = None) -> None:
    """Run the app, with the screen that `first` makes on top of the menu."""
    app = make_app(args, first)
    app.run()
    if app.return_code != 0:  # None too: Textual gave up without setting one.
        raise SystemExit(app.return_code or 1)


def make_app(args: Namespace, first: "Callable[[], Screen[None]] | None" = None) -> "MustamaijaApp":
    need_terminal()
    from mustamaija_tui.ui.app import MustamaijaApp

    speed = args.speed or args.settings.speed
    settings = replace(args.settings, language=current_language(), speed=speed)
    return MustamaijaApp(settings, first, notices=args.notices)


def need_terminal(instead: str = "play --plain") -> None:
    """Textual reads the standard input and draws on the standard error."""
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    if not attached or os.environ.get("TERM") == "dumb":
        message = _("The full screen needs a terminal. For pipes, use: {command}")
        raise Refusal(message.format(command=instead))


def show_table(args: Namespace, table: "Table") -> None:
    """Play at the table, on the full screen or in plain lines."""
    from mustamaija_tui.table.client import LocalClient

    client = LocalClient(table)
    if args.plain:
        from mustamaija_tui.plain.game import play_plain

        for notice in args.notices:
            print(notice, file=sys.stderr)
        play_plain(client, hints=args.settings.hints)
    else:
        from mustamaija_tui.ui.screens.table import TableScreen

        show(args, lambda: TableScreen(client))
        if table.failure:
            raise table.failure


def show_replay(args: Namespace, record: Record) -> None:
    need_terminal("replay --json")
    from mustamaija_tui.ui.screens.replay import ReplayScreen

    show(args, lambda: ReplayScreen(record))
