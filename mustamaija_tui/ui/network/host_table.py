"""The host's table, where a guest's seat can be handed to the computer."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.table.updates import Notice, SeatsChanged, Update
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.dialogs.confirm import Announcement
from mustamaija_tui.ui.network.invitation import Invitation, Inviting
from mustamaija_tui.ui.network.seats import SeatList
from mustamaija_tui.ui.network.table import NetworkTable
from mustamaija_tui.ui.screens.scene import Dialog
from mustamaija_tui.ui.widgets.forms import ActionButton, Prose
from mustamaija_tui.ui.widgets.rows import Rows


def closing_question() -> str:
    return _("Close the table for everyone? You can reopen it from the menu.")


class HostTable(NetworkTable):
    BINDINGS = bind("stand_in", footer=True)

    def __init__(self, guest: RemoteClient, server: Server) -> None:
        super().__init__(guest)
        self.server = server

    @property
    def awaited(self) -> list[int]:
        """Seats whose people are away, with nobody playing for them."""
        return [seat for seat in sorted(self.guest.away) if self.guest.players[seat].human]

    @property
    def guidance(self) -> str:
        mover = self.guest.view.to_move
        if mover is not None and mover in self.awaited:
            return self.news_note(_("{name} is away.", name=self.guest.names[mover]))
        return super().guidance

    @property
    def mid_game(self) -> bool:
        """Between games too, while there are guests whom quitting would send away."""
        return super().mid_game or bool(self.server.host.seated().keys() - {self.guest.viewer})

    @property
    def leaving_question(self) -> str:
        return closing_question() if self.mid_game else ""

    def news_note(self, news: str) -> str:
        advice = _("Wait, or let the computer play: {key}.", key=self.app.key("stand_in"))
        return f"{news} {advice}" if self.awaited else news

    def label(self, command: str) -> str:
        return _("Guests") if command == "stand_in" else super().label(command)

    def on_mount(self) -> None:
        self.server.host.listeners.append(self.while_open(self._announce))
        for notice in self.server.host.notices:
            self._announce(notice)

    def hear(self, update: Update) -> None:
        super().hear(update)
        if isinstance(update, SeatsChanged) and isinstance(self.app.screen, GuestsDialog):
            self.app.screen.restyle()

    def action_stand_in(self) -> None:
        self.app.push_screen(GuestsDialog(self))

    def _announce(self, update: Update) -> None:
        if isinstance(update, Notice):
            self.app.push_screen(Announcement(update.message))


class GuestsDialog(Dialog, Inviting):
    HEADING = N_("Guests")

    def __init__(self, table: HostTable) -> None:
        super().__init__(classes="dialog guests")
        self._table, self._guest, self._host = table, table.guest, table.server.host
        self._seats, self._invitation = SeatList(table.guest), Invitation(table.server)

    def content(self) -> ComposeResult:
        yield self._invitation
        yield self._seats
        yield Prose(lambda: self.note or _("Choose a guest to let the computer play for them."))
        with Horizontal(classes="buttons"):
            yield from self._invitation.buttons(self)
            yield ActionButton("back")

    def on_mount(self) -> None:
        self._seats.move_to(next(iter(self._table.awaited), self._guest.view.to_move or 0))

    def say(self, note: str) -> None:
        self.note = note
        self.restyle()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        seat, name = event.index, self._guest.names[event.index]
        hand_over = partial(self._host.hand_over, seat)
        if seat == self._guest.viewer:
            self.say(_("That is your own seat."))
        elif not self._guest.players[seat].human:
            self.say(_("The computer already plays that seat."))
        elif self.is_active:
            self.dismiss()
            if seat in self._guest.away:
                hand_over()
            else:
                self._table.ask(lambda: _("Send {name} away?", name=name), hand_over)
