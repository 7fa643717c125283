"""The host's lobby and table: a guest's, with the invitation and the say over the seats."""

from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.net.hosting import HostSitting
from mustamaija_tui.net.reach import who_can_reach
from mustamaija_tui.table.updates import Changed, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.text.rules import rules_name
from mustamaija_tui.ui import clipboard
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.network.invitation import CodeDialog, Invitation
from mustamaija_tui.ui.network.lobby import LobbyScreen, SeatList, lobby_of
from mustamaija_tui.ui.network.table import NetworkTable
from mustamaija_tui.ui.page import Dialog, Page
from mustamaija_tui.ui.widgets.controls import Prose

_NEXT_KIND = dict(zip(("human", *LEVELS), (*LEVELS, "human"), strict=True))
_BESIDE_CODE, _AROUND_CODE = 47, 7  # Columns and rows that the rest of the lobby needs.
_SEAT_KEYS = [Binding(str(seat + 1), f"seat({seat})", show=False) for seat in range(6)]


class _Inviting(Page[Any]):
    """A screen with the invitation, its buttons and the list of seats."""

    host: HostSitting
    invitation: Invitation

    @property
    def has_code(self) -> bool:
        return self.invitation.web and not self.app.ascii_only

    def action_seat(self, seat: int) -> None:
        raise NotImplementedError

    @on(SeatList.OptionSelected)
    def _choose_seat(self, event: SeatList.OptionSelected) -> None:
        if self.is_active:
            self.action_seat(event.option_index)

    def action_copy_invitation(self) -> None:
        self.say(clipboard.copy(self.app, self.invitation.text))

    def action_show_code(self) -> None:
        self.app.push_screen(CodeDialog(self.invitation))

    async def action_next_address(self) -> None:
        self.invitation.turn()
        await self.recompose()


class HostLobby(LobbyScreen, _Inviting):
    BINDINGS = [
        *bind("start", footer=True),
        *_SEAT_KEYS,
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]
    AUTO_FOCUS = "#start"

    def __init__(self, host: HostSitting) -> None:
        super().__init__(host)
        self.host, self.invitation = host, Invitation(host.server)
        self._code_shown = False

    @property
    def terms(self) -> str:
        """Beside the code, the house rules are left to the help."""
        if not self._code_shown:
            return super().terms
        return " ".join([f"{rules_name(self.rules)}.", *lobby_of(self.host).terms()])

    def table(self) -> NetworkTable:
        return HostTable(self.host, self.invitation)

    def room(self) -> ComposeResult:
        self._code_shown = self._code_fits
        yield from self.invitation.paragraph()
        with HorizontalGroup():
            if self._code_shown:
                yield Prose(self.invitation.code, id="code")
            with VerticalGroup():
                yield SeatList(self.host)
                yield Prose(self.terms, "muted", id="terms")
                reach = who_can_reach(self.host.server.bound), self.host.what_to_try
                yield Prose(" ".join(reach), "muted")
                with HorizontalGroup(classes="buttons"):
                    yield self.button("start")
                    yield from self.invitation.buttons(self.has_code and not self._code_shown)

    def ready(self, command: str) -> bool:
        return command != "start" or lobby_of(self.host).full

    def hear(self, update: Update) -> None:
        if isinstance(update, Changed) and not self.note:
            self.say(_("Choose a seat to switch it between a guest and the computer."))
        super().hear(update)

    async def on_resize(self) -> None:
        if self._code_shown != self._code_fits:
            await self.recompose()

    def action_start(self) -> None:
        self.attempt(self.host.room.start)

    def action_back(self) -> None:
        self.app.go_home()

    def action_seat(self, seat: int) -> None:
        hosted = self.host.room.hosted
        if seat < len(hosted.players):
            kind = _NEXT_KIND.get(hosted.players[seat].kind, "human")
            self.attempt(
                partial(self.host.change_seat, seat, "human" if seat in hosted.holders else kind)
            )

    @property
    def _code_fits(self) -> bool:
        if not self.has_code:
            return False
        lines, (width, height) = self.invitation.code.splitlines(), self.app.size
        return len(lines[0]) + _BESIDE_CODE <= width and len(lines) + _AROUND_CODE <= height


class HostTable(NetworkTable):
    ASIDES = ("stand_in", *NetworkTable.ASIDES)
    BINDINGS = bind("stand_in")

    def __init__(self, host: HostSitting, invitation: Invitation) -> None:
        super().__init__(host)
        self._host, self._invitation = host, invitation

    @property
    def status(self) -> str:
        return self._with_advice(super().status)

    def say(self, note: str) -> None:
        super().say(self._with_advice(note))

    def hear(self, update: Update) -> None:
        super().hear(update)
        for screen in self.app.screen_stack:
            if isinstance(screen, GuestsDialog):
                for seats in screen.query(SeatList):
                    seats.show_seats()

    def action_stand_in(self) -> None:
        self.app.push_screen(GuestsDialog(self._host, self._invitation))

    def _with_advice(self, told: str) -> str:
        if not (told and self._host.held_up):
            return told
        return f"{told} " + _(
            "Wait, or let the computer play: {key}.", key=self.app.key("stand_in")
        )


class GuestsDialog(Dialog[None], _Inviting):
    """In mid-game the host can hand a guest's seat to the computer here."""

    BINDINGS = [*_SEAT_KEYS]

    def __init__(self, host: HostSitting, invitation: Invitation) -> None:
        super().__init__()
        self.host, self.invitation = host, invitation

    @property
    def heading(self) -> str:
        return _("Guests")

    def content(self) -> ComposeResult:
        yield from self.invitation.paragraph()
        yield SeatList(self.host, state_width=30)
        yield Prose(self._advice, id="advice")
        with HorizontalGroup(classes="buttons"):
            yield from self.invitation.buttons(self.has_code)
            yield self.button("back")

    def on_mount(self) -> None:
        host = self.host
        awaited = (seat for seat in sorted(host.away) if host.client.players[seat].human)
        self.query_one(SeatList).highlighted = next(awaited, host.view.to_move or 0)

    def say(self, note: str) -> None:
        self.note = note
        for advice in self.query("#advice").results(Prose):
            advice.update(self._advice)

    def action_seat(self, seat: int) -> None:
        if seat >= len(self.host.labels):
            return
        if seat != self.host.you and self.host.client.players[seat].human:
            self.dismiss()
        self.attempt(partial(self.host.change_seat, seat))

    @property
    def _advice(self) -> str:
        return self.note or _("Choose a guest to let the computer play for them.")
