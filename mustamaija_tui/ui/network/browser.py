"""The program that a host runs for each guest in a browser: the lobby and the table, no more."""

import asyncio
import os

import msgspec
from textual.drivers.web_driver import WebDriver

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.web.terminal import VISITOR_VARIABLE, Visitor
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import set_language
from mustamaija_tui.ui.app import MustamaijaApp
from mustamaija_tui.ui.network.lobby import Lobby


class BrowserDriver(WebDriver):
    def run_input_thread(self) -> None:
        """The input ends when the host does, even if killed. Staying would hold on to the seat."""
        super().run_input_thread()
        os._exit(0)


async def visit(visitor: Visitor) -> None:
    set_language(visitor.language)
    guest = RemoteClient(visitor.ticket)
    try:
        await guest.join()
    except Refusal as refusal:
        print(refusal.code)
        return
    settings = Settings(language=visitor.language, characters="unicode")
    await MustamaijaApp(settings, lambda: Lobby(guest), kiosk=True).run_async()


if __name__ == "__main__":
    asyncio.run(visit(msgspec.json.decode(os.environ[VISITOR_VARIABLE], type=Visitor)))
