"""Hosting in lines. The host is a guest at their own table, with the say over its seats."""

import asyncio
from collections.abc import Callable
from functools import partial

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.host.opening import new_table, seat_host
from mustamaija_tui.net.host.seated_host import open_and_sit
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.net.wording import claim_question, closing_question, seat_state
from mustamaija_tui.plain import words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import ToMenu, Words
from mustamaija_tui.plain.forms import choose_kind, set_up_table
from mustamaija_tui.plain.network import Powers, Request, attend
from mustamaija_tui.plain.questions import choose, confirm
from mustamaija_tui.storage.hosted_tables import TableFile, saved_tables
from mustamaija_tui.storage.record import Player
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.table.updates import Notice, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.web.server import WebServer


async def set_up_and_host(console: Console) -> None:
    saved, damaged = saved_tables()
    console.say(*damaged)
    if saved and await confirm(console, _("Reopen the table that you hosted last?")):
        file = saved[0]
    else:
        setup = await set_up_table(console, _("A guest"))
        plays = await choose(
            console, _("Seat {n}", n=1), {True: _("You"), False: _("A guest")}, True
        )
        hosted = new_table([Player(""), *setup.players[1:]], setup.rules)
        hosted.target, hosted.web = setup.target, True
        helped = await confirm(console, _("May the players ask for undo and hints?"))
        hosted.allows_undo = hosted.allows_hints = helped
        if plays:
            seat_host(hosted, console.settings.name)
        file = TableFile(hosted)
    await host(console, WebServer(file, lambda: PAUSES[console.settings.speed]))


async def host(console: Console, server: Server, watch: bool = False) -> None:
    """Raises `Refusal` if the table cannot be opened."""
    guest = await open_and_sit(server, watch)
    try:
        console.say(*server.invitation_lines(), *(notice.message for notice in server.host.notices))
        await attend(console, guest, _HostPowers(console, guest, server))
    finally:
        await server.close()
        console.say(_("The table is closed. To reopen it: mustamaija host --resume --plain"))


class _HostPowers(Powers):
    def __init__(self, console: Console, guest: RemoteClient, server: Server) -> None:
        self._console, self._guest, self._server, self._host = console, guest, server, server.host
        self._starting = False
        self._host.listeners.append(self._hear)

    def words(self) -> Words:
        start: Words = {} if self._starting or self._host.started else {words.START: self._start}
        return start | {
            words.CHANGE: self._change_seat,
            words.INVITATION: lambda: self._console.say(*self._server.invitation_lines()),
            words.MENU: self._to_menu,
        }

    def request(self) -> Request | None:
        for seat in self._host.claims:
            question = claim_question(self._guest.names[seat])
            return Request(question, partial(self._host.settle_claim, seat))
        return None

    def watch(self, changed: Callable[[], None]) -> None:
        self._host.listeners.append(lambda _update: changed())

    @property
    def _full(self) -> bool:
        return all(seat.state != "open" for seat in self._host.seats())

    def _hear(self, update: Update) -> None:
        if isinstance(update, Notice):
            self._console.say(update.message)
        elif self._starting and self._full:
            self._starting = False
            asyncio.get_running_loop().call_soon(self._start)  # Once the guest is seated.

    def _start(self) -> None:
        if self._full:
            self._host.start()
        else:
            self._starting = True
            self._console.say(_("The game starts as soon as every seat is taken."))

    async def _to_menu(self) -> None:
        guests = self._host.seated().keys() - {self._guest.viewer}
        if not guests or await confirm(self._console, closing_question()):
            raise ToMenu

    async def _change_seat(self) -> None:
        console, guest, host = self._console, self._guest, self._host
        seats: dict[int | None, str] = {
            label.seat: f"{label.with_level}, {seat_state(guest, label.seat)}"
            for label in guest.labels
        }
        seat = await choose(console, _("Which seat?"), seats | {None: _("Back")}, None)
        if seat is None:
            return
        if seat == guest.viewer:
            raise Refusal(_("That is your own seat."))
        question = _("Send {name} away?", name=guest.names[seat])
        if seat in host.seated() and not await confirm(console, question):
            return
        if not host.started:
            usual = console.settings.opponent
            host.offer_seat(seat, await choose_kind(console, seats[seat], _("A guest"), usual))
        elif guest.players[seat].human:
            host.hand_over(seat)
        else:
            raise Refusal(_("The computer already plays that seat."))
