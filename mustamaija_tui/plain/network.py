"""Joining and hosting in lines."""

import asyncio

from mustamaija_tui.app.forms import SeatsForm, seat_kinds
from mustamaija_tui.net.host import HostPlace
from mustamaija_tui.net.options import HostingOptions
from mustamaija_tui.net.remote import join_table
from mustamaija_tui.net.server import Server
from mustamaija_tui.plain import words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Vocabulary
from mustamaija_tui.plain.forms import fill_in
from mustamaija_tui.plain.game import PlainTable
from mustamaija_tui.plain.playing import review_and_play_on
from mustamaija_tui.plain.questions import Question, choose
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.hosted_tables import TableFile, saved_tables
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.table.updates import Update
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable
from mustamaija_tui.web.server import WebServer


async def ask_and_join(console: Console) -> None:
    ticket = latest_ticket()
    last = ticket.address if ticket else ""
    prompt = _("The address that the host gave you:")
    lead_in = [_("Enter alone goes back to {address}.", address=printable(last))] if last else []
    if address := await Question(console, prompt, str, lead_in).answer() or last:
        await join(console, address)


async def join(
    console: Console, address: str, name: str | None = None, watch: bool = False
) -> None:
    """Raises `Refusal` if the table does not let the player in."""
    guest = await join_table(address, name, watch, console.settings.name, console.say)
    await PlainTable(console, Sitting(guest), review_and_play_on).sit()


async def set_up_and_host(console: Console) -> None:
    options, (saved, damaged) = HostingOptions(console.settings.name), saved_tables()
    console.say(*damaged)
    tables: dict[TableFile | None, str] = {it: ", ".join(it.summary) for it in saved if it.used}
    if tables and (
        file := await choose(console, _("Reopen a table"), tables | {None: _("Or open a new one")})
    ):
        await host(console, WebServer(file))
        return

    def ways_on() -> dict[str, str]:
        return {"o": _("Open the table"), "s": f"{_('Seats and rules')}. {options.summary}"}

    while await fill_in(console, _("Host a network game"), options, ways_on) == "s":
        seats = SeatsForm(options.setup, named=False, person=_("A guest"))
        await fill_in(console, _("Seats and rules"), seats, lambda: {"0": _("Done")})
        options.setup = seats.setup
    await host(console, WebServer(options.new_table()), options.watch)


async def host(console: Console, server: Server, watch: bool = False) -> None:
    """Raises `Refusal` if the table cannot be opened."""
    sitting = await HostPlace.open(server, console.settings, watch)
    console.say(*sitting.invitation_lines())
    try:
        await _PlainHost(console, sitting).sit()
    finally:
        console.say(_("The table is closed. To reopen it: mustamaija host --resume --plain"))


class _PlainHost(PlainTable):
    """A pipe cannot know when the guests have come, so `start` can be typed ahead of them."""

    def __init__(self, console: Console, sitting: HostPlace) -> None:
        super().__init__(console, sitting, review_and_play_on)
        self._host = sitting
        self._starting = False

    def hear(self, update: Update) -> None:
        super().hear(update)
        if self._starting and self._host.room.full:
            self._starting = False
            asyncio.get_running_loop().call_soon(self._start)  # Once the guest is seated.

    def prompt(self) -> str | None:
        if self.sitting.question or self.client.started or self._starting:
            return super().prompt()
        return _("Type start to begin, or change to seat the computer:")

    def while_waiting(self) -> str:
        return " ".join([super().while_waiting(), *[words.CHANGE.explained()] * self._host.held_up])

    def words(self) -> Vocabulary:
        known = super().words() | {
            words.CHANGE: self._change_seat,
            words.INVITATION: lambda: self.say(*self._host.invitation_lines()),
        }
        return known if self.client.started else known | {words.START: self._start}

    def _start(self) -> None:
        self._starting = not self._host.room.full
        if self._starting:
            self.say(_("The game starts as soon as every seat is taken."))
        else:
            self._host.room.start()

    async def _change_seat(self) -> None:
        console, lobby = self.console, self.client.lobby
        assert lobby
        seats: dict[int | None, str] = {
            it.seat: f"{it.with_level}, {lobby.state_of(it.seat)}" for it in self._host.labels
        }
        seat = await choose(console, _("Which seat?"), seats | {None: _("Back")}, None)
        if seat is None:
            return
        kind = console.settings.opponent
        if not self.client.started and seat != self._host.you:
            kind = await choose(console, seats[seat], seat_kinds(_("A guest")), kind)
        self._host.change_seat(seat, kind)
