"""The host's lobby and table. They add the invitation and control of the seats to a guest's."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup

from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.news import News
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.updates import Changed
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.rules import rules_name
from mustamaija_tui.ui.keymap import ARROWS, bind
from mustamaija_tui.ui.network.invitation import SEAT_KEYS, Inviting
from mustamaija_tui.ui.network.lobby import LobbyScreen, SeatList, gathering_of
from mustamaija_tui.ui.network.table import NetworkTable
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.widgets.controls import Prose

# The room that the rest of the lobby needs next to the QR code.
_COLUMNS_BESIDE_CODE = 47
_ROWS_AROUND_CODE = 7


class HostLobby(LobbyScreen, Inviting):
    """The lobby in which the host invites guests, fills the seats and starts the game."""

    BINDINGS = [*bind("start", footer=True), *SEAT_KEYS, *ARROWS]
    AUTO_FOCUS = "#start"

    _code_shown = False

    @property
    def terms(self) -> str:
        """The table's terms. If the QR code is shown, there is no room to list the house rules."""
        if not self._code_shown:
            return super().terms
        return " ".join([f"{rules_name(self.rules)}.", *gathering_of(self.scene).terms])

    def table(self) -> NetworkTable:
        return HostTable(self.sitting)

    def room(self) -> ComposeResult:
        """The lobby's widgets: the invitation, the QR code if it fits, the seats and buttons."""
        self._code_shown = self._qr_code_fits
        yield from self.invitation_paragraph()
        with HorizontalGroup():
            if self._code_shown:
                yield Prose(self.code, id="code")
            with VerticalGroup():
                yield SeatList(self.scene)
                yield Prose(self.terms, "muted", id="terms")
                yield Prose(self.hosting.reach, "muted")
                with HorizontalGroup(classes="buttons"):
                    yield self.button("start")
                    yield from self.invitation_buttons(self._code_shown)

    def ready(self, command: str) -> bool:
        return command != "start" or self.scene.allows("start")

    def hear(self, news: News) -> None:
        """Update the lobby, and tell how to change a seat unless another note is showing."""
        if isinstance(news, Changed) and not self.note:
            self.say(_("Choose a seat to switch it between a guest and the computer."))
        super().hear(news)

    async def on_resize(self) -> None:
        if self._code_shown != self._qr_code_fits:
            await self.recompose()

    def action_start(self) -> None:
        self.act(Action("start"))

    def action_back(self) -> None:
        self.app.go_home()

    def action_seat(self, seat: int) -> None:
        """Switch the seat to its next kind of player: a guest, or a level of the computer."""
        self.act(Action("turn_seat", seat))

    @property
    def _qr_code_fits(self) -> bool:
        lines = self.code.splitlines()
        if not lines:
            return False
        free_rows = self.app.size.height - _ROWS_AROUND_CODE
        free_columns = self.app.size.width - _COLUMNS_BESIDE_CODE
        return len(lines) <= free_rows and len(lines[0]) <= free_columns


class HostTable(NetworkTable):
    """The host's table, which also opens the list of guests."""

    FIRST_TOOLS = ("stand_in",)
    BINDINGS = bind("stand_in")

    def hear(self, news: News) -> None:
        """Update the table, and also the dialog of guests if it is open."""
        super().hear(news)
        for screen in self.app.screen_stack:
            if isinstance(screen, GuestsDialog):
                for seats in screen.query(SeatList):
                    seats.show_seats(self.scene)

    def action_stand_in(self) -> None:
        """Open the list of guests, where the computer can be made to stand in for one."""
        self.app.push_screen(GuestsDialog(self.sitting))


class GuestsDialog(Dialog[None], Inviting):
    """The seats in mid-game, where the host can hand a guest's seat to the computer."""

    HEADING = N_("Guests")
    BINDINGS = [*SEAT_KEYS]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting

    def content(self) -> ComposeResult:
        yield from self.invitation_paragraph()
        yield SeatList(self.sitting.scene, state_width=30)
        yield Prose(self._advice, id="advice")
        with HorizontalGroup(classes="buttons"):
            yield from self.invitation_buttons()
            yield self.button("back")

    def on_mount(self) -> None:
        """Put the cursor on the first person who is away, or else on the player to move."""
        position = self.sitting.scene.position
        assert position
        people_away = (seat for seat in sorted(position.away) if position.labels[seat].human)
        self.query_one(SeatList).highlighted = next(people_away, position.view.to_move or 0)

    def say(self, note: str) -> None:
        """Show a note in place of the line of advice."""
        self.note = note
        for advice in self.query("#advice").results(Prose):
            advice.update(self._advice)

    def action_seat(self, seat: int) -> None:
        """Ask to change who plays this seat. A number with no seat does nothing."""
        gathering = gathering_of(self.sitting.scene)
        if seat >= len(gathering.seats):
            return
        is_a_guest = seat != gathering.you and gathering.seats[seat].label.human
        if is_a_guest:
            self.dismiss()  # Close this dialog first, as the action may open a question.
        self.attempt(partial(self.sitting.act, Action("turn_seat", seat)))

    @property
    def _advice(self) -> str:
        return self.note or _("Choose a guest to let the computer play for them.")
