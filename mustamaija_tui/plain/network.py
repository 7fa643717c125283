"""Joining and hosting a network game in plain mode."""

import asyncio

from mustamaija_tui.app.table_forms import SeatsForm, seat_kinds
from mustamaija_tui.net import joining
from mustamaija_tui.net.host import open_table
from mustamaija_tui.net.options import HostingOptions, tables_to_reopen
from mustamaija_tui.net.server import Server
from mustamaija_tui.plain import words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Vocabulary
from mustamaija_tui.plain.forms import fill_in
from mustamaija_tui.plain.game import PlainTable
from mustamaija_tui.plain.playing import review_and_play_on
from mustamaija_tui.plain.questions import Question, choose
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.news import News
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.hosted_tables import TableFile
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable
from mustamaija_tui.web.server import WebServer


async def ask_and_join(console: Console) -> None:
    """Ask for a table's address and join it. Enter alone rejoins the last table, if any."""
    ticket = latest_ticket()
    last = ticket.address if ticket else ""
    prompt = _("The address that the host gave you:")
    lead_in = [_("Enter alone goes back to {address}.", address=printable(last))] if last else []
    typed = await Question(console, prompt, str, lead_in).answer()
    if address := typed or last:
        await join(console, address)


async def join(
    console: Console, address: str, name: str | None = None, watch: bool = False
) -> None:
    """Play at another machine's table. Raises `Refusal` if it does not let the player in."""
    sitting = await joining.join(address, name, watch, console.settings.name, console.say)
    await PlainTable(console, sitting, review_and_play_on).sit()


async def set_up_and_host(console: Console) -> None:
    """Host a saved table if the player picks one. Otherwise set up a new one and host that."""
    if file := await _table_to_reopen(console):
        await host(console, WebServer(file))
        return
    options = HostingOptions(console.settings.name)

    def exits() -> dict[str, str]:
        return {"o": _("Open the table"), "s": f"{_('Seats and rules')}. {options.summary}"}

    while await fill_in(console, _("Host a network game"), options, exits) == "s":
        seats = SeatsForm(options.setup, named=False, person=_("A guest"))
        await fill_in(console, _("Seats and rules"), seats, lambda: {"0": _("Done")})
        options.setup = seats.setup
    await host(console, WebServer(options.new_table()), options.watch)


async def host(console: Console, server: Server, watch: bool = False) -> None:
    """Open a table and play at it. Raises `Refusal` if it cannot be opened."""
    sitting = await open_table(server, console.settings, watch)
    table = _PlainHost(console, sitting)
    table.tell_invitation()
    try:
        await table.sit()
    finally:
        console.say(_("The table is closed. To reopen it: mustamaija host --resume --plain"))


async def _table_to_reopen(console: Console) -> TableFile | None:
    """Ask which saved table to reopen. None means that a new one is to be opened."""
    saved, damaged = tables_to_reopen()
    console.say(*damaged)
    tables: dict[TableFile | None, str] = {file: ", ".join(file.summary) for file in saved}
    if not tables:
        return None
    return await choose(console, _("Reopen a table"), tables | {None: _("Or open a new one")})


class _PlainHost(PlainTable):
    """The host's table. If `start` is typed early, the game starts when the guests have come."""

    def __init__(self, console: Console, sitting: Sitting) -> None:
        super().__init__(console, sitting, review_and_play_on)
        self._waiting_to_start = False

    def tell_invitation(self) -> None:
        if hosting := self.scene.hosting:
            self.say(*hosting.lines())

    def hear(self, news: News) -> None:
        """Read out the news. If the host has typed `start` and the seats are now full, start."""
        super().hear(news)
        if self._waiting_to_start and self.scene.allows("start"):
            self._waiting_to_start = False
            asyncio.get_running_loop().call_soon(self._start)  # Let the seating finish first.

    def prompt(self) -> str | None:
        scene = self.scene
        if scene.question or scene.position or self._waiting_to_start:
            return super().prompt()
        return _("Type start to begin, or change to seat the computer:")

    def words(self) -> Vocabulary:
        known = super().words()
        known[words.CHANGE] = self._change_seat
        known[words.INVITATION] = self.tell_invitation
        if not self.scene.position:
            known[words.START] = self._start
        return known

    def _start(self) -> None:
        """Start the game now if every seat is taken, and otherwise as soon as they are."""
        self._waiting_to_start = not self.scene.allows("start")
        if self._waiting_to_start:
            self.say(_("The game starts as soon as every seat is taken."))
        else:
            self.sitting.act(Action("start"))

    async def _change_seat(self) -> None:
        """Ask which seat to change, and who is to play it.

        The kind of player is asked only in the lobby, and not for the host's own seat. Otherwise
        the computer opponent from the settings is used.
        """
        gathering = self.scene.gathering
        assert gathering
        seats: dict[int | None, str] = {
            seat.label.seat: f"{seat.label.with_level}, {seat.state}" for seat in gathering.seats
        }
        chosen = await choose(self.console, _("Which seat?"), seats | {None: _("Back")}, None)
        if chosen is None:
            return
        kind = self.console.settings.opponent
        if not self.scene.position and chosen != gathering.you:
            kind = await choose(self.console, seats[chosen], seat_kinds(_("A guest")), kind)
        await self.act(Action("change_seat", (chosen, kind)))
