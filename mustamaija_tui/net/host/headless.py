"""A table with no screen, which tells in lines of text what happens at it."""

import asyncio
from collections.abc import Callable

from mustamaija_tui.engine.events import Ended
from mustamaija_tui.net.host.auto_host import AutoHost
from mustamaija_tui.net.host.reach import who_can_reach
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.net.news import seat_news
from mustamaija_tui.net.protocol import SeatReport
from mustamaija_tui.table.updates import Moved, Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import shown_names


async def keep_open(server: Server, say: Callable[[str], None]) -> None:
    """Until cancelled. Raises `Refusal` if the table cannot open, or its game cannot go on."""
    await server.open()
    steward = AutoHost(server.host)
    try:
        for address in server.addresses:
            say(_("To join: mustamaija join {address}", address=address))
            if server.hosted.web:
                say(_("In a browser: {link}", link=address.link))
        say(who_can_reach(server.bound))
        say(_("The game starts when every seat is taken. Ctrl+C closes the table."))
        for notice in server.host.notices:
            say(notice.message)
        raise Refusal(await _Chronicle(server, say).failure)
    finally:
        steward.stop()
        await server.close()


class _Chronicle:
    def __init__(self, server: Server, say: Callable[[str], None]) -> None:
        self.failure: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._host, self._say = server.host, say
        self._seats: tuple[SeatReport, ...] = server.host.seats()
        self._games = server.hosted.games
        server.host.listeners.append(self._hear)

    def _hear(self, update: Update) -> None:
        before, self._seats = self._seats, self._host.seats()
        for news in seat_news(before, self._seats):
            self._say(news)
        match update:
            case Reset() if self._games != self._host.hosted.games:
                self._games = self._host.hosted.games
                self._say(_("Game {n} begins.", n=self._games))
            case Moved((*_events, Ended() as ended)):
                names = shown_names(seat.name for seat in self._seats)
                self._say(*Narrator(names, None).tell(ended))
            case Notice(message, final=True):
                self.failure.set_result(message)
            case Notice(message):
                self._say(message)
