"""Waiting for the game to begin. The lobby stays under the table, and leaving it hangs up."""

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.table.updates import Notice, SeatsChanged, Update
from mustamaija_tui.text.language import N_, _, ngettext
from mustamaija_tui.text.rules import house_rules, rules_name
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.network.listening import while_open
from mustamaija_tui.ui.network.seats import SeatList
from mustamaija_tui.ui.network.table import NetworkTable
from mustamaija_tui.ui.screens.scene import Page
from mustamaija_tui.ui.widgets.bars import NoteLine
from mustamaija_tui.ui.widgets.forms import Prose


class Lobby(Page):
    BINDINGS = bind("back")
    AUTO_FOCUS = ""
    HEADING = N_("Lobby")
    FOOTER = "back"

    def __init__(self, guest: RemoteClient) -> None:
        super().__init__()
        self.guest = guest
        self._ending = ""

    @property
    def rules(self) -> Rules:
        return self.guest.lobby.rules

    def above(self) -> ComposeResult:
        yield Prose(lambda: self._ending or _("Waiting for the game to start."), "heading")

    def below(self) -> ComposeResult:
        yield from ()

    def table(self) -> NetworkTable:
        return NetworkTable(self.guest)

    def content(self) -> ComposeResult:
        with Vertical(id="lobby"), Vertical():
            yield from self.above()
            yield SeatList(self.guest)
            yield Prose(self._terms, "muted")
            yield from self.below()
        yield NoteLine()

    def offers(self, command: str) -> bool:
        return not (command == "back" and self.mustamaija.kiosk) and super().offers(command)

    def on_mount(self) -> None:
        self.guest.listener = while_open(self, self.hear)
        self._await_ending()
        self.call_later(self.guest.tell, SeatsChanged())  # The game may be on already.

    async def on_unmount(self) -> None:
        self.guest.leave()

    def hear(self, update: Update) -> None:
        if isinstance(update, Notice):
            self.say(update.message)
        self.restyle()
        if self.guest.started:
            self.guest.listener = None
            self.mustamaija.close_above(self)
            self.app.push_screen(self.table())

    @work
    async def _await_ending(self) -> None:
        self._ending = str(await self.guest.ended())
        self.restyle()

    def _terms(self) -> str:
        lobby = self.guest.lobby
        terms = [
            _("Undo is allowed.") if lobby.undo else _("No undo."),
            _("Hints are allowed.") if lobby.hints else _("No hints."),
        ]
        if lobby.target:
            terms.append(
                ngettext(
                    "The match ends at {n} loss.", "The match ends at {n} losses.", lobby.target
                )
            )
        if lobby.spectators:
            terms.append(ngettext("{n} spectator.", "{n} spectators.", lobby.spectators))
        return " ".join([f"{rules_name(lobby.rules)}:", *house_rules(lobby.rules), *terms])
