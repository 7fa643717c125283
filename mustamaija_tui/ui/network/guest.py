"""A guest's screens: joining, the lobby and the table. The host's are built on them."""

from pathlib import Path

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalGroup

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.net.remote import join_table
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.table.lobby import Lobby
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.rules import house_rules, rules_name
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.screens.forms import FormPage
from mustamaija_tui.ui.screens.sitting import SittingPage
from mustamaija_tui.ui.screens.table import TableScreen
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose, ShortList, columns
from mustamaija_tui.ui.widgets.fields import Field, FormLine
from mustamaija_tui.ui.widgets.frame import NoteLine

_SLOW_SECONDS, _READING_SECONDS = 0.5, 4
# The empty title is for terminals that have no stack of titles to go back in.
_PUSH_TITLE, _POP_TITLE = "\x1b[22;2t\x1b]2;{}\x1b\\", "\x1b]2;\x1b\\\x1b[23;2t"


class NetworkTable(TableScreen):
    ASIDES = (*TableScreen.ASIDES, "step_out", "praise")

    _alerted = False

    def say(self, note: str) -> None:
        """That someone is away must not hide the status, which also says what ends the wait."""
        super().say("" if note in self.status and not self.sitting.client.stopped else note)

    def hear(self, update: Update) -> None:
        if isinstance(update, Moved | Reset):
            self.say("")  # Others move unprompted, so no key clears what was last said.
        super().hear(update)
        if self.sitting.wait and (note := self.note):  # The wait is shown once it has been read.
            self.set_timer(_READING_SECONDS, lambda: self.say("") if self.note == note else None)
        if self._result:
            self._result.say(self._result.note)  # It shows the wait for the next game.
        self._alert(self.sitting.draft is not None and self.app.settings.turn_alert)

    def on_unmount(self) -> None:
        self._alert(False)

    @on(Board.MoveBuilt)
    def _mention_a_slow_network(self) -> None:
        self.set_timer(_SLOW_SECONDS, self.show_caption)

    def _alert(self, raised: bool) -> None:
        """A bell and a title, for a player who looks at another window while the others move."""
        if raised == self._alerted:
            return
        self._alerted = raised
        if raised:
            self.app.bell()
        if terminal := self.app._driver:  # Textual has no call that sets the window's title.
            title = _("Your turn – Mustamaija")
            title = title.replace("–", "-") if self.app.ascii_only else title
            terminal.write(_PUSH_TITLE.format(title) if raised else _POP_TITLE)


def lobby_of(sitting: Sitting) -> Lobby:
    assert sitting.client.lobby, "a network table has one from the moment it lets a guest in"
    return sitting.client.lobby


class SeatList(ShortList):
    def __init__(self, sitting: Sitting, state_width: int = 20) -> None:
        super().__init__(id="seats")
        self._sitting, self._widths = sitting, (1, 21, state_width)
        self.show_seats()

    def show_seats(self) -> None:
        lobby, labels = lobby_of(self._sitting), self._sitting.labels
        rows = ((str(it.seat + 1), it.with_level, lobby.state_of(it.seat)) for it in labels)
        self.show({row[0]: columns(row, self._widths) for row in rows})


class LobbyScreen(SittingPage[None]):
    BINDINGS = [*bind("back", footer=True), *bind("menu")]
    CSS_PATH = Path(__file__).with_name("network.tcss")
    AUTO_FOCUS = ""

    @property
    def rules(self) -> Rules:
        return lobby_of(self.sitting).rules

    @property
    def terms(self) -> str:
        rules, terms = self.rules, lobby_of(self.sitting).terms()
        return " ".join([f"{rules_name(rules)}:", *house_rules(rules), *terms])

    @property
    def asks_questions(self) -> bool:
        return not self.sitting.client.started

    def table(self) -> NetworkTable:
        return NetworkTable(self.sitting)

    def content(self) -> ComposeResult:
        with Container(id="lobby"), VerticalGroup():
            yield from self.room()
        yield NoteLine(self.note)

    def room(self) -> ComposeResult:
        yield Prose(self.sitting.status, "heading", id="status")
        seats = SeatList(self.sitting)
        seats.can_focus = False
        yield seats
        yield Prose(self.terms, "muted", id="terms")

    def on_mount(self) -> None:
        self._stay()
        self.call_later(
            self._open_the_table if self.sitting.client.started else self.follow, Changed()
        )

    def hear(self, update: Update) -> None:
        if self.sitting.client.started:
            self._open_the_table(update)
            return
        if isinstance(update, Notice) and update.words() != self.sitting.status:
            self.say(update.words())
        for seats in self.query(SeatList):
            seats.show_seats()
        for id, text in {"#status": self.sitting.status, "#terms": self.terms}.items():
            for prose in self.query(id).results(Prose):
                prose.update(text)
        self.refresh_commands()

    def _open_the_table(self, _update: Update) -> None:
        self.sitting.listen(None)
        if self.app.is_open(self):
            self.app.close_above(self)
            self.app.push_screen(self.table())

    @work
    async def _stay(self) -> None:
        await self.sitting.run()


class JoinScreen(FormPage[None]):
    """It opens with the last table filled in, so that coming back takes one key or click."""

    HEADING = N_("Join a network game")

    def __init__(self) -> None:
        super().__init__()
        last = latest_ticket()
        address, name = (last.address, last.name) if last else ("", self.app.settings.name)
        self._typed = {"address": address, "name": name}
        self._connecting = False

    def fields(self) -> ComposeResult:
        yield Prose(_("Type or paste the address or link that the host gave you."))
        yield Field(self._typed["address"], _("address/invitation"), id="address")
        name = Field(self._typed["name"], _("Player"), id="name", max_length=LONGEST_SHOWN)
        yield FormLine(_("Your name"), name)
        with HorizontalGroup(classes="buttons"):
            yield ActionButton(_("Take a seat"), "join")
            yield ActionButton(_("Just watch"), "watch")

    def on_input_changed(self, event: Field.Changed) -> None:
        self._typed[str(event.input.id)] = event.value

    def on_input_submitted(self, event: Field.Submitted) -> None:
        event.prevent_default()
        self.action_join()

    def action_join(self, watch: bool = False) -> None:
        self.say(_("Connecting…"))
        if not self._connecting:
            self._connecting = True
            self._connect(watch)

    def action_watch(self) -> None:
        self.action_join(watch=True)

    @work
    async def _connect(self, watch: bool) -> None:
        try:
            address, name = self._typed["address"], self._typed["name"]
            guest = await join_table(address, name, watch, waiting=self.say)
        except Refusal as refusal:
            self.say(str(refusal))
        else:
            self.app.open_instead(LobbyScreen(Sitting(guest)))
        finally:
            self._connecting = False
