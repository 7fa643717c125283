"""The host's look at the guests in mid-game, where a seat can be handed to the computer."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.text.language import _
from mustamaija_tui.ui import clipboard
from mustamaija_tui.ui.dialogs.confirm import ask
from mustamaija_tui.ui.network.invitation import CodeDialog, Invitation
from mustamaija_tui.ui.network.seats import SEAT_KEYS, SeatList
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.widgets.controls import Prose


class GuestsDialog(Dialog[None]):
    BINDINGS = [*SEAT_KEYS]

    def __init__(self, guest: RemoteClient, server: Server, invitation: Invitation) -> None:
        super().__init__()
        self._guest, self._host, self._invitation = guest, server.host, invitation

    @property
    def heading(self) -> str:
        return _("Guests")

    def content(self) -> ComposeResult:
        yield from self._invitation.paragraph()
        yield SeatList(self._guest, state_width=30)
        yield Prose(self._advice, id="advice")
        with HorizontalGroup(classes="buttons"):
            yield from self._invitation.buttons(self._invitation.web and not self.app.ascii_only)
            yield self.button("back")

    def on_mount(self) -> None:
        guest = self._guest
        awaited = (seat for seat in sorted(guest.away) if guest.players[seat].human)
        self.query_one(SeatList).highlighted = next(awaited, guest.view.to_move or 0)

    def say(self, note: str) -> None:
        self.note = note
        self.query_one("#advice", Prose).update(self._advice)

    def on_option_list_option_selected(self, event: SeatList.OptionSelected) -> None:
        seat, guest, host = event.option_index, self._guest, self._host
        if seat == guest.viewer:
            self.say(_("That is your own seat."))
        elif not guest.players[seat].human:
            self.say(_("The computer already plays that seat."))
        elif self.is_active:
            self.dismiss()
            if seat in guest.away:
                host.hand_over(seat)
            else:
                hand_over = partial(host.hand_over, seat)
                ask(self.app, lambda: _("Send {name} away?", name=guest.names[seat]), hand_over)

    def action_seat(self, seat: int) -> None:
        self.query_one(SeatList).choose(seat)

    def action_copy_invitation(self) -> None:
        self.say(clipboard.copy(self.app, self._invitation.text))

    def action_show_code(self) -> None:
        self.app.push_screen(CodeDialog(self._invitation))

    def action_next_address(self) -> None:
        self._invitation.turn()
        self.query_one("#invitation", Prose).update(self._invitation.text)

    @property
    def _advice(self) -> str:
        return self.note or _("Choose a guest to let the computer play for them.")
