"""Waiting for the game to begin. The lobby stays under the table, and leaving it hangs up."""

from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.wording import table_terms
from mustamaija_tui.table.updates import Notice, SeatsChanged, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.text.rules import house_rules, rules_name
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.network.seats import SeatList
from mustamaija_tui.ui.network.table import NetworkTable
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.controls import Prose
from mustamaija_tui.ui.widgets.frame import NoteLine


class Lobby(Page[None]):
    BINDINGS = [*bind("back", footer=True), *bind("menu")]
    CSS_PATH = Path(__file__).with_name("network.tcss")
    AUTO_FOCUS = ""

    def __init__(self, guest: RemoteClient) -> None:
        super().__init__()
        self.guest = guest
        self._ending = ""

    @property
    def heading(self) -> str:
        return _("Lobby")

    @property
    def rules(self) -> Rules:
        return self.guest.lobby.rules

    @property
    def terms(self) -> str:
        rules = self.rules
        return " ".join(
            [f"{rules_name(rules)}:", *house_rules(rules), *table_terms(self.guest.lobby)]
        )

    def table(self) -> NetworkTable:
        return NetworkTable(self.guest)

    def content(self) -> ComposeResult:
        with Container(id="lobby"), VerticalGroup():
            yield from self.room()
        yield NoteLine(self.note)

    def room(self) -> ComposeResult:
        yield Prose(self._ending or _("Waiting for the game to start."), "heading")
        seats = SeatList(self.guest)
        seats.can_focus = False
        yield seats
        yield Prose(self.terms, "muted", id="terms")

    def on_mount(self) -> None:
        self.guest.listener = self.while_open(self.hear)
        self._await_ending()
        self.call_later(self.guest.tell, SeatsChanged())  # The game may be on already.

    def on_unmount(self) -> None:
        self.guest.leave()

    def hear(self, update: Update) -> None:
        if isinstance(update, Notice):
            self.say(update.message)
        for seats in self.query(SeatList):
            seats.show_seats()
        for terms in self.query("#terms").results(Prose):
            terms.update(self.terms)
        self.refresh_commands()
        if self.guest.started:
            self.guest.listener = None
            self.app.close_above(self)
            self.app.push_screen(self.table())

    @work
    async def _await_ending(self) -> None:
        self._ending = str(await self.guest.ended())
        await self.recompose()
