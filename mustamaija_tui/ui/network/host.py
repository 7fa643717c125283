"""The host's screens: setting up, and a guest's with the invitation and a say over the seats."""

from collections.abc import Callable
from functools import partial
from typing import Any

import segno
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup

from mustamaija_tui.app.forms import SeatsForm
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.net.address import who_can_reach
from mustamaija_tui.net.host import HostPlace
from mustamaija_tui.net.options import HostingOptions
from mustamaija_tui.storage.hosted_tables import TableFile, saved_tables
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.table.updates import Changed, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.rules import rules_name
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.keymap import ARROWS, bind
from mustamaija_tui.ui.network.guest import LobbyScreen, NetworkTable, SeatList, lobby_of
from mustamaija_tui.ui.page import Dialog, Page
from mustamaija_tui.ui.screens.forms import FormPage
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose, ShortList, columns
from mustamaija_tui.ui.widgets.fields import FormView
from mustamaija_tui.web.server import WebServer

_HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_NEXT_KIND = dict(zip(("human", *LEVELS), (*LEVELS, "human"), strict=True))
_BESIDE_CODE, _AROUND_CODE = 47, 7  # Columns and rows that the rest of the lobby needs.
_SEAT_KEYS = [Binding(str(seat + 1), f"seat({seat})", show=False) for seat in range(6)]


class CodeDialog(Dialog[None]):
    HEADING = N_("Scan with a phone's camera")

    def __init__(self, code: str) -> None:
        super().__init__()
        self._code = code

    def content(self) -> ComposeResult:
        yield Prose(self._code, id="code")


class _Inviting(Page[Any]):
    """A screen with the invitation, its buttons and the list of seats."""

    host: HostPlace

    @property
    def invitation(self) -> str:
        address, web = self.host.addresses[0], self.host.room.hosted.web
        return f"mustamaija join {address}" + (f"\n{address.link}" if web else "")

    @property
    def code(self) -> str:
        """The link's QR code, if there is a page and the terminal can draw one."""
        if self.app.ascii_only or not self.host.room.hosted.web:
            return ""
        rows = list(map(tuple, segno.make_qr(self.host.addresses[0].page).matrix_iter(border=2)))
        rows.append(rows[0])  # A line of text holds two rows, and their number is odd.
        lines = (zip(*pair, strict=True) for pair in zip(rows[::2], rows[1::2], strict=True))
        return "\n".join("".join(map(_HALF_BLOCKS.__getitem__, line)) for line in lines)

    def invitation_paragraph(self) -> ComposeResult:
        if self.host.room.hosted.web:
            yield Prose(_("Pass on the command, or the link for a browser:"))
        else:
            yield Prose(_("Pass this on to the other players:"))
        yield Prose(self.invitation, id="invitation")

    def invitation_buttons(self, code_shown: bool = False) -> ComposeResult:
        yield ActionButton(_("Copy"), "copy_invitation")
        if self.code and not code_shown:
            yield ActionButton(_("QR code"), "show_code")
        if len(self.host.addresses) > 1:
            yield ActionButton(_("Another address"), "next_address")

    def action_seat(self, seat: int) -> None:
        raise NotImplementedError

    @on(SeatList.OptionSelected)
    def _choose_seat(self, event: SeatList.OptionSelected) -> None:
        if self.is_active:
            self.action_seat(event.option_index)

    def action_copy_invitation(self) -> None:
        self.say(self.app.copy(self.invitation))

    def action_show_code(self) -> None:
        self.app.push_screen(CodeDialog(self.code))

    async def action_next_address(self) -> None:
        self.host.addresses.rotate(-1)
        await self.recompose()


class HostLobby(LobbyScreen, _Inviting):
    BINDINGS = [*bind("start", footer=True), *_SEAT_KEYS, *ARROWS]
    AUTO_FOCUS = "#start"

    def __init__(self, host: HostPlace) -> None:
        super().__init__(host)
        self.host, self._code_shown = host, False

    @property
    def terms(self) -> str:
        """Beside the code, the house rules are left to the help."""
        if not self._code_shown:
            return super().terms
        return " ".join([f"{rules_name(self.rules)}.", *lobby_of(self.host).terms()])

    def table(self) -> NetworkTable:
        return HostTable(self.host)

    def room(self) -> ComposeResult:
        self._code_shown = self._code_fits
        yield from self.invitation_paragraph()
        with HorizontalGroup():
            if self._code_shown:
                yield Prose(self.code, id="code")
            with VerticalGroup():
                yield SeatList(self.host)
                yield Prose(self.terms, "muted", id="terms")
                yield Prose(who_can_reach(self.host.server.bound), "muted")
                with HorizontalGroup(classes="buttons"):
                    yield self.button("start")
                    yield from self.invitation_buttons(self._code_shown)

    def ready(self, command: str) -> bool:
        return command != "start" or self.host.room.full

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
        lines, (width, height) = self.code.splitlines(), self.app.size
        return 0 < len(lines) <= height - _AROUND_CODE and len(lines[0]) <= width - _BESIDE_CODE


class HostTable(NetworkTable):
    ASIDES = ("stand_in", *NetworkTable.ASIDES)
    BINDINGS = bind("stand_in")

    sitting: HostPlace

    @property
    def status(self) -> str:
        advice = _("Wait, or let the computer play: {key}.", key=self.app.key("stand_in"))
        return f"{super().status} {advice}" if self.sitting.held_up else super().status

    def hear(self, update: Update) -> None:
        super().hear(update)
        for screen in self.app.screen_stack:
            if isinstance(screen, GuestsDialog):
                for seats in screen.query(SeatList):
                    seats.show_seats()

    def action_stand_in(self) -> None:
        self.app.push_screen(GuestsDialog(self.sitting))


class GuestsDialog(Dialog[None], _Inviting):
    """In mid-game the host can hand a guest's seat to the computer here."""

    HEADING = N_("Guests")
    BINDINGS = [*_SEAT_KEYS]

    def __init__(self, host: HostPlace) -> None:
        super().__init__()
        self.host = host

    def content(self) -> ComposeResult:
        yield from self.invitation_paragraph()
        yield SeatList(self.host, state_width=30)
        yield Prose(self._advice, id="advice")
        with HorizontalGroup(classes="buttons"):
            yield from self.invitation_buttons()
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


class HostScreen(FormPage[None]):
    HEADING = N_("Host a network game")
    DEFAULT_CSS = "HostScreen #saved { max-height: 4; }"

    def __init__(self) -> None:
        super().__init__()
        self._options = HostingOptions(printable(self.app.settings.name, LONGEST_SHOWN))
        saved, damaged = saved_tables()
        self._saved = [file for file in saved if file.used]
        self.note = " ".join(damaged[:1])
        self._opening = False

    def fields(self) -> ComposeResult:
        if self._saved:
            yield Prose(_("Reopen a table"), "heading")
            yield ShortList(*(columns(file.summary, (44, 16)) for file in self._saved), id="saved")
            yield Prose(_("Or open a new one"), "heading apart")
        yield FormView(self._options)
        yield Prose(self._options.summary, "muted apart", id="summary")
        with HorizontalGroup(classes="buttons"):
            yield ActionButton(_("Seats and rules"), "seats")
            yield ActionButton(_("Open the table"), "open")

    @on(ShortList.OptionSelected)
    def _reopen(self, event: ShortList.OptionSelected) -> None:
        self._open(lambda: self._options.applied_to(self._saved[event.option_index]))

    def action_open(self) -> None:
        self._open(self._options.new_table)

    def action_seats(self) -> None:
        self.app.push_screen(SeatsScreen(self._options.setup), self._change_setup)

    @work
    async def _open(self, table: Callable[[], TableFile]) -> None:
        if self._opening:
            return
        self._opening, app = True, self.app
        try:
            host = await HostPlace.open(WebServer(table()), app.settings, self._options.watch)
            app.open_instead(HostLobby(host))
        except Refusal as refusal:
            self._opening = False
            self.say(str(refusal))

    def _change_setup(self, setup: TableSetup | None) -> None:
        self._options.setup = setup or self._options.setup
        self.query_one("#summary", Prose).update(self._options.summary)


class SeatsScreen(FormPage[TableSetup]):
    HEADING = N_("Seats and rules")

    def __init__(self, setup: TableSetup) -> None:
        super().__init__()
        self._form = SeatsForm(setup, named=False)

    def fields(self) -> ComposeResult:
        yield FormView(self._form)
        yield HorizontalGroup(ActionButton(_("Done"), "back"), classes="buttons")

    def action_back(self) -> None:
        self.dismiss(self._form.setup)
