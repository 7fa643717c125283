"""Waiting for the game to begin. The lobby stays under the table, and leaving it hangs up."""

from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.table.lobby import Lobby
from mustamaija_tui.table.sitting import Sitting
from mustamaija_tui.table.updates import Changed, Notice, Update
from mustamaija_tui.text.rules import house_rules, rules_name
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.network.table import NetworkTable
from mustamaija_tui.ui.screens.sitting import SittingPage
from mustamaija_tui.ui.widgets.controls import Prose, ShortList, columns
from mustamaija_tui.ui.widgets.frame import NoteLine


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
