"""The lobby as the host has it: with the invitation, and the say over the seats.

It stays under the table for as long as that is open, and so also asks the host what guests ask.
"""

from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.host.reach import who_can_reach
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.net.host.session import GuestSession
from mustamaija_tui.net.wording import claim_question, closing_question, table_terms
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.table.updates import Notice, SeatsChanged, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.text.rules import rules_name
from mustamaija_tui.ui import clipboard
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.dialogs.confirm import Announcement, ask
from mustamaija_tui.ui.network.guests import GuestsDialog
from mustamaija_tui.ui.network.invitation import CodeDialog, Invitation
from mustamaija_tui.ui.network.lobby import Lobby
from mustamaija_tui.ui.network.question import Question
from mustamaija_tui.ui.network.seats import SEAT_KEYS, SeatList
from mustamaija_tui.ui.network.table import NetworkTable
from mustamaija_tui.ui.widgets.controls import Prose

_NEXT_KIND = dict(zip(("human", *LEVELS), (*LEVELS, "human"), strict=True))
_BESIDE_CODE, _AROUND_CODE = 47, 7  # Columns and rows that the rest of the lobby needs.


class HostLobby(Lobby):
    BINDINGS = [
        *bind("start", footer=True),
        *SEAT_KEYS,
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]
    AUTO_FOCUS = "#start"

    def __init__(self, guest: RemoteClient, server: Server) -> None:
        super().__init__(guest)
        self.server = server
        self._invitation = Invitation(server)
        self._question = Question(self.app)
        self._claim: GuestSession | None = None
        self._code_shown = False

    @property
    def mid_game(self) -> bool:
        """Between games too, while there are guests whom quitting would send away."""
        playing = self.guest.started and self.guest.view.phase != "over"
        return playing or bool(self.server.host.seated().keys() - {self.guest.viewer})

    @property
    def leaving_question(self) -> str:
        return closing_question() if self.mid_game else ""

    @property
    def terms(self) -> str:
        """Beside the code, the house rules are left to the help."""
        if not self._code_shown:
            return super().terms
        return " ".join([f"{rules_name(self.rules)}.", *table_terms(self.guest.lobby)])

    def table(self) -> NetworkTable:
        return NetworkTable(
            self.guest, lambda: GuestsDialog(self.guest, self.server, self._invitation)
        )

    def room(self) -> ComposeResult:
        invitation = self._invitation
        self._code_shown = self._code_fits
        yield from invitation.paragraph()
        with HorizontalGroup():
            if self._code_shown:
                yield Prose(invitation.code, id="code")
            with VerticalGroup():
                yield SeatList(self.guest)
                yield Prose(self.terms, "muted", id="terms")
                yield Prose(who_can_reach(self.server.bound), "muted")
                with HorizontalGroup(classes="buttons"):
                    yield self.button("start")
                    yield from invitation.buttons(self._has_code and not self._code_shown)

    def ready(self, command: str) -> bool:
        return command != "start" or all(seat.state != "open" for seat in self.guest.lobby.seats)

    def on_mount(self) -> None:
        app, host = self.app, self.server.host
        host.pause = lambda: PAUSES[app.settings.speed]
        host.listeners.append(self.while_open(self._hear_host))

    async def on_resize(self) -> None:
        if self._code_shown != self._code_fits:
            await self.recompose()

    @on(events.Unmount)
    async def _close_the_table(self) -> None:
        await self.server.close()

    def hear(self, update: Update) -> None:
        if isinstance(update, SeatsChanged):
            self.say(_("Choose a seat to switch it between a guest and the computer."))
        super().hear(update)
        if self.guest.started:
            for notice in self.server.host.notices:
                self._hear_host(notice)
            self._hear_host(update)

    def on_option_list_option_selected(self, event: SeatList.OptionSelected) -> None:
        seat, offer = event.option_index, self.server.host.offer_seat
        if seat == self.guest.viewer:
            self.say(_("That is your own seat."))
        elif seat in self.server.hosted.holders:
            name = self.guest.names[seat]
            ask(self.app, lambda: _("Send {name} away?", name=name), partial(offer, seat, "human"))
        else:
            offer(seat, _NEXT_KIND.get(self.server.hosted.players[seat].kind, "human"))

    def action_start(self) -> None:
        self.attempt(self.server.host.start)

    def action_back(self) -> None:
        self.app.go_home()

    def action_seat(self, seat: int) -> None:
        self.query_one(SeatList).choose(seat)

    def action_copy_invitation(self) -> None:
        self.say(clipboard.copy(self.app, self._invitation.text))

    def action_show_code(self) -> None:
        self.app.push_screen(CodeDialog(self._invitation))

    async def action_next_address(self) -> None:
        self._invitation.turn()
        await self.recompose()

    @property
    def _has_code(self) -> bool:
        return self._invitation.web and not self.app.ascii_only

    @property
    def _code_fits(self) -> bool:
        if not self._has_code:
            return False
        lines, (width, height) = self._invitation.code.splitlines(), self.app.size
        return len(lines[0]) + _BESIDE_CODE <= width and len(lines) + _AROUND_CODE <= height

    def _hear_host(self, update: Update) -> None:
        """Opening the table closes every dialog, so `hear` catches up then."""
        at_table = any(isinstance(screen, NetworkTable) for screen in self.app.screen_stack)
        if isinstance(update, Notice) and at_table:
            self.app.push_screen(Announcement(update.message))
        host = self.server.host
        seat, claim = next(iter(host.claims.items()), (0, None))
        if not claim:
            self._question.withdraw()
        elif claim is not self._claim or not self._question.open:
            words = partial(claim_question, self.guest.names[seat])
            self._question.ask(words, partial(host.settle_claim, seat))
        self._claim = claim
