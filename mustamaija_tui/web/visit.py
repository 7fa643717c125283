"""One open page: at the door, in the lobby and at the table."""

import asyncio
from contextlib import suppress

from websockets import ConnectionClosed

from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.host.server import Server, read_message
from mustamaija_tui.net.limits import Allowance
from mustamaija_tui.net.names import clean_name
from mustamaija_tui.net.protocol import Declined, encode
from mustamaija_tui.storage.tickets import Ticket
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import LANGUAGES, _, speaking
from mustamaija_tui.web.messages import Frame, Kept, Tap
from mustamaija_tui.web.rendering import render_parts, spoken
from mustamaija_tui.web.seat import Seat


class Visit:
    """The page's seat joins over the table's own port, so it knows only what any guest is sent."""

    def __init__(self, server: Server, connection: Connection, kept: Kept) -> None:
        self._server, self._connection, self._kept = server, connection, kept
        self._allowance = Allowance(
            server.limits.requests_at_once, server.limits.requests_per_second
        )
        self._seat: Seat | None = None
        self._sitting: asyncio.Task[None] | None = None
        self._waiting = self._note = ""
        self._shown: dict[str, str] = {}
        self._changed = asyncio.Event()

    async def run(self) -> None:
        """Until the browser hangs up. Raises `Declined`."""
        if self._kept.watch or self._server.host.knows(self._kept.token):
            self._join()
        painting = asyncio.create_task(self._keep_painting())
        self._server.host.listeners.append(self._hear_at_the_door)
        try:
            async for data in self._connection:
                if self._connection.dismissed:
                    return
                if not self._allowance.spend():
                    raise Declined("flood")
                with speaking(self._kept.language):
                    self._tap(read_message(data, Tap))
                self._changed.set()
        finally:
            self._server.host.listeners.remove(self._hear_at_the_door)
            painting.cancel()
            if self._sitting:
                self._sitting.cancel()

    def _tap(self, tap: Tap) -> None:
        kept = self._kept
        self._note = ""
        match tap.command:
            case "language" if tap.value in LANGUAGES:
                kept.language = tap.value
                if self._seat:
                    self._seat.guest.language = tap.value
            case "sit":
                kept.name, kept.watch = clean_name(tap.value), False
                self._join()
            case "watch":
                kept.watch = True
                self._join()
            case "leave" if self._sitting:
                self._sitting.cancel()
                self._seat, self._waiting, kept.watch = None, "", False
            case _ if self._seat:
                was_sending = self._seat.guest.unconfirmed
                try:
                    self._seat.tap(tap)
                except (IllegalMove, BadNotation) as error:
                    self._seat.say(explain(error))
                except Refusal as refusal:
                    self._seat.say(str(refusal))
                if self._seat.guest.unconfirmed and not was_sending:
                    self._allowance.refill()  # As for any guest, playing fast is no flood.

    def _join(self) -> None:
        if self._sitting:
            self._sitting.cancel()
        with speaking(self._kept.language):
            self._waiting = _("Connecting…")
            self._sitting = asyncio.create_task(self._sit())

    async def _sit(self) -> None:
        kept = self._kept
        address = str(self._server.own_address)
        guest = RemoteClient(Ticket(address, kept.name, kept.watch, kept.token))
        guest.language = kept.language
        try:
            await guest.join(self._wait)
            self._seat, self._waiting = Seat(guest, kept.draft, self._changed.set), ""
            self._changed.set()
            raise await guest.ended()
        except Refusal as refusal:
            self._seat, self._waiting, self._note, kept.watch = None, "", str(refusal), False
            self._changed.set()
        finally:
            guest.leave()

    def _wait(self, words: str) -> None:
        self._waiting = words
        self._changed.set()

    def _hear_at_the_door(self, _update: object) -> None:
        if not self._seat:
            self._changed.set()

    async def _keep_painting(self) -> None:
        """A slow phone skips frames. Frames with no news show that the host is there."""
        with suppress(ConnectionClosed):
            while not self._connection.dismissed:
                self._changed.clear()
                with speaking(self._kept.language):
                    frame = self._frame()
                await self._connection.send(encode(frame))
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._server.limits.ping_wait):
                        await self._changed.wait()

    def _frame(self) -> Frame:
        kept, seat, host = self._kept, self._seat, self._server.host
        if seat:
            kept.draft = seat.kept_draft() if seat.guest.started else kept.draft
            stage = "table" if seat.guest.started else "lobby"
            parts = render_parts(stage, kept=kept, seat=seat, guest=seat.guest)
        elif self._waiting:
            parts = render_parts("waiting", words=self._waiting)
        else:
            parts = render_parts(
                "door",
                kept=kept,
                note=self._note,
                has_seat=host.knows(kept.token),
                under_way=host.started,
                away=host.away().values(),
            )
        news = {name: html for name, html in parts.items() if self._shown.get(name) != html}
        self._shown = parts
        turn = bool(seat and seat.draft)
        return Frame(
            news,
            title=_("Your turn – Mustamaija") if turn else "Mustamaija",
            language=kept.language,
            position=seat.position if seat else 0,
            turn=turn,
            say=tuple(map(spoken, seat.unsaid())) if seat else (),
            kept=kept,
        )
