"""A table with no screen, which tells in lines of text what happens at it."""

import asyncio
from collections.abc import Callable

from mustamaija_tui.engine.events import Ended
from mustamaija_tui.net.host.auto_host import AutoHost
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.net.protocol import SeatReport
from mustamaija_tui.net.wording import seat_news
from mustamaija_tui.table.updates import Moved, Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import player_names, shown_name


async def keep_open(server: Server, say: Callable[[str], None]) -> None:
    """Until cancelled. Raises `Refusal` if the table cannot open, or its game cannot go on."""
    await server.open()
    auto_host = AutoHost(server.host)
    try:
        for line in server.invitation_lines():
            say(line)
        say(_("The game starts when every seat is taken. Ctrl+C closes the table."))
        for notice in server.host.notices:
            say(notice.message)
        raise Refusal(await _Chronicle(server, say).failure)
    finally:
        auto_host.stop()
        await server.close()


class _Chronicle:
    def __init__(self, server: Server, say: Callable[[str], None]) -> None:
        self.failure: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._server, self._host, self._say = server, server.host, say
        self._seats: tuple[SeatReport, ...] = server.host.seats()
        self._games = server.hosted.games
        server.host.listeners.append(self._hear)

    def _hear(self, update: Update) -> None:
        before, self._seats = self._seats, self._host.seats()
        for news in seat_news(before, self._seats):
            self._say(news)
        for seat in tuple(self._host.claims):
            self._offer_link(seat)
        match update:
            case Reset() if self._games != self._host.hosted.games:
                self._games = self._host.hosted.games
                self._say(_("Game {n} begins.", n=self._games))
            case Moved((*_events, Ended() as ended)):
                names = player_names([seat.player for seat in self._seats])
                self._say(*Narrator(names, None).tell(ended))
            case Notice(message, final=True):
                self.failure.set_result(message)
            case Notice(message):
                self._say(message)

    def _offer_link(self, seat: int) -> None:
        """Nobody is here to agree to a claim, but whoever reads the log can pass the link on."""
        self._host.settle_claim(seat, agree=False, refusal="seat_link_needed")
        link = self._server.addresses[0].seat_link(self._host.hosted.holders[seat].token)
        message = _("Someone asks for the seat of {name}. If it is them, pass this on: {link}")
        self._say(message.format(name=shown_name(self._seats[seat].name), link=link))
