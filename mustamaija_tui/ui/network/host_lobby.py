"""The lobby as the host has it: with the invitation, and the say over the seats."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.table.updates import SeatsChanged, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.network.host_table import HostTable, closing_question
from mustamaija_tui.ui.network.invitation import Invitation, Inviting
from mustamaija_tui.ui.network.lobby import Lobby
from mustamaija_tui.ui.screens.confirm import Confirm
from mustamaija_tui.ui.widgets.forms import ActionButton
from mustamaija_tui.ui.widgets.rows import Rows

_NEXT_KIND = dict(zip(("human", *LEVELS), (*LEVELS, "human"), strict=True))


class HostLobby(Lobby, Inviting):
    BINDINGS = [
        *bind("start"),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]
    AUTO_FOCUS = "#start"
    FOOTER = "start back"

    def __init__(self, guest: RemoteClient, server: Server) -> None:
        super().__init__(guest)
        self.server = server
        self._invitation = Invitation(server)

    def above(self) -> ComposeResult:
        yield self._invitation

    def below(self) -> ComposeResult:
        with Horizontal(classes="buttons"):
            yield ActionButton("start")
            yield from self._invitation.buttons(self)

    def table(self) -> HostTable:
        return HostTable(self.guest, self.server)

    def ready(self, command: str) -> bool:
        return command != "start" or all(seat.state != "open" for seat in self.guest.lobby.seats)

    def on_mount(self) -> None:
        app = self.mustamaija
        self.server.host.pause = lambda: PAUSES[app.settings.speed]

    def hear(self, update: Update) -> None:
        if isinstance(update, SeatsChanged):
            self.say(_("Choose a seat to switch it between a guest and the computer."))
        super().hear(update)

    async def on_unmount(self) -> None:
        await self.server.close()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        seat, offer = event.index, self.server.host.offer_seat
        if seat == self.guest.viewer:
            self.say(_("That is your own seat."))
        elif seat in self.server.hosted.holders:
            name = self.guest.names[seat]
            empty = partial(offer, seat, "human")
            self.app.push_screen(Confirm(lambda: _("Send {name} away?", name=name), empty))
        else:
            offer(seat, _NEXT_KIND.get(self.server.hosted.players[seat].kind, "human"))

    def action_start(self) -> None:
        self.attempt(self.server.host.start)

    def action_back(self) -> None:
        if len(self.server.host.seated()) > 1:
            self.app.push_screen(Confirm(closing_question, self.mustamaija.go_home))
        else:
            super().action_back()
