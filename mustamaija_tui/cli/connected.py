"""The full screen of `host` and `join`.

It opens only once the connection stands, so that a refusal stays in the terminal to be read.
"""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from mustamaija_tui.text.language import current_language

if TYPE_CHECKING:
    from mustamaija_tui.ui.screens.scene import Scene


async def show_connected(args: Namespace, lobby: "Callable[[], Scene]") -> None:
    from mustamaija_tui.ui.app import MustamaijaApp

    chosen = {"language": current_language(), "speed": args.speed or args.settings.speed}
    app = MustamaijaApp(replace(args.settings, **chosen), lobby, notices=args.notices)
    await app.run_async()
    if app.return_code:
        raise SystemExit(app.return_code)
