"""Starting a front end, the full screen or plain lines. Only the chosen one is imported."""

import asyncio
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

if TYPE_CHECKING:
    from textual.screen import Screen

    from mustamaija_tui.plain.conversation import Activity
    from mustamaija_tui.sitting.sitting import Sitting

    FirstScreen = Callable[[], Screen[None]]


def show_menu(args: Namespace) -> None:
    if args.plain:
        show_plain(args)
    else:
        show(args)


def show(args: Namespace, first: "FirstScreen | None" = None) -> None:
    """Run the full screen until it closes. `first` makes a screen to open on top of the menu."""
    need_terminal(args)
    asyncio.run(run_app(args, first))


async def run_app(args: Namespace, first: "FirstScreen | None") -> None:
    """Run the full screen, with the screen that `first` makes on top of the menu."""
    from mustamaija_tui.ui.app import MustamaijaApp

    settings, notices = _prepare(args)
    app = MustamaijaApp(settings, first, notices=notices)
    await app.run_async()
    if app.return_code != 0:  # It is None if the app was stopped from outside.
        raise SystemExit(app.return_code or 1)


def show_plain(args: Namespace, first: "Activity | None" = None) -> None:
    """Run plain mode, which uses lines of text. It runs the activity `first`, or else the menu."""
    from mustamaija_tui.plain.session import run_plain

    settings, notices = _prepare(args)
    run_plain(settings, notices, first)


def _prepare(args: Namespace) -> tuple[Settings, list[str]]:
    """Do the work that precedes a launch. Returns the settings to use, and the notices to show."""
    from mustamaija_tui.app.launch import prepare

    settings, about_people = prepare(args.settings)
    return settings, [*args.notices, *about_people]


def need_terminal(args: Namespace) -> None:
    """Raise `Refusal` if the full screen is wanted and there is no terminal to show it on."""
    # Textual draws on the standard output on Windows, and on the standard error elsewhere.
    drawn_on = sys.stdout if sys.platform == "win32" else sys.stderr
    has_keyboard = sys.stdin.isatty()
    if args.plain:
        return
    if has_keyboard and drawn_on.isatty() and os.environ.get("TERM") != "dumb":
        return
    command = f"{args.command or 'mustamaija'} --plain"
    if has_keyboard and (sys.stdout.isatty() or sys.stderr.isatty()):
        message = _("This terminal cannot show the full screen. Use: {command}", command=command)
    else:
        message = _("The full screen needs a terminal. For pipes, use: {command}", command=command)
    if sys.stdout.isatty() and not sys.stderr.isatty():
        # Refusals are printed to stderr, which is redirected. Show this one on the terminal too.
        print(f"mustamaija: {message}")
    raise Refusal(message)


def show_table(args: Namespace, sitting: "Sitting") -> None:
    """Play at the table, on the full screen or in plain lines."""
    if args.plain:
        from mustamaija_tui.plain.playing import play

        show_plain(args, lambda console: play(console, sitting))
        return
    from mustamaija_tui.ui.screens.table import TableScreen

    show(args, lambda: TableScreen(sitting))
    # If something stopped the game, such as a failed bot, the command fails with that reason.
    if stopped := sitting.scene.stopped:
        raise Refusal(stopped.words(), stopped.code)
