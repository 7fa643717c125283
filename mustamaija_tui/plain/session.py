"""The entry point of plain mode."""

import asyncio
import sys
from collections.abc import Sequence
from contextlib import suppress

from mustamaija_tui.plain.console import Console, Left
from mustamaija_tui.plain.conversation import Activity, ToMenu
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.language import _


def run_plain(settings: Settings, notices: Sequence[str], first: Activity | None = None) -> None:
    """Print the `notices` on standard error, and run plain mode. Raises `Refusal`.

    With `first`, run that activity and then exit, unless the player asks for the menu. Without it,
    start at the menu.
    """

    async def converse() -> None:
        """Run the first activity or the menu, and say goodbye when it ends or the player quits."""
        console = Console(settings)
        with suppress(Left):
            try:
                await (first or _menu)(console)
            except ToMenu:
                await _menu(console)
        console.say(_("Goodbye."))

    for notice in notices:
        print(notice, file=sys.stderr)
    asyncio.run(converse())


async def _menu(console: Console) -> None:
    # This is imported late, so that starting straight into a game does not load it.
    from mustamaija_tui.plain.menu import menu

    await menu(console)
