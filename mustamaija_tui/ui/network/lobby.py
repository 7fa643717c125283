"""The lobby of a network table, as a guest sees it. The host's is built on it."""

from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.news import News
from mustamaija_tui.sitting.scene import Gathering, Scene
from mustamaija_tui.table.updates import Changed, Notice
from mustamaija_tui.text.rules import house_rules, rules_name
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.network.table import NetworkTable
from mustamaija_tui.ui.screens.sitting import SittingPage
from mustamaija_tui.ui.widgets.controls import Prose, ShortList, columns
from mustamaija_tui.ui.widgets.frame import NoteLine


def gathering_of(scene: Scene) -> Gathering:
    """A network table's seats, rules and terms. The scene must be of such a table."""
    assert scene.gathering, "a network table has one from the moment it lets a guest in"
    return scene.gathering


class SeatList(ShortList):
    """Each seat's number, who has it, and whether they are here."""

    def __init__(self, scene: Scene, state_width: int = 20) -> None:
        super().__init__(id="seats")
        self._widths = (1, 21, state_width)
        self.show_seats(scene)

    def show_seats(self, scene: Scene) -> None:
        rows = {}
        for number, seat in enumerate(gathering_of(scene).seats, 1):
            cells = (str(number), seat.label.with_level, seat.state)
            rows[str(number)] = columns(cells, self._widths)
        self.show(rows)


class LobbyScreen(SittingPage[None]):
    """The screen where players wait for a network game to start.

    It stays open under the game's screen, because its worker runs the sitting.
    """

    BINDINGS = [*bind("back go_home", footer=True), *bind("menu")]
    CSS_PATH = Path(__file__).with_name("network.tcss")
    AUTO_FOCUS = ""

    @property
    def rules(self) -> Rules:
        return gathering_of(self.scene).rules

    @property
    def terms(self) -> str:
        """A paragraph with the rules' name, the house rules and the table's other terms."""
        terms = gathering_of(self.scene).terms
        return " ".join([f"{rules_name(self.rules)}:", *house_rules(self.rules), *terms])

    @property
    def asks_questions(self) -> bool:
        """Whether the lobby opens the dialogs for questions. During a game, its screen does."""
        return self.scene.position is None

    def table(self) -> NetworkTable:
        """Make the screen to open when the game starts."""
        return NetworkTable(self.sitting)

    def content(self) -> ComposeResult:
        with Container(id="lobby"), VerticalGroup():
            yield from self.room()
        yield NoteLine(self.note)

    def room(self) -> ComposeResult:
        """The lobby's widgets: the status, the seats and the terms."""
        yield Prose(self.scene.status, "heading", id="status")
        seats = SeatList(self.scene)
        seats.can_focus = False
        yield seats
        yield Prose(self.terms, "muted", id="terms")

    def on_mount(self) -> None:
        """Start the sitting. Open its game if that has begun, and otherwise wait for news."""
        self._run_sitting()
        if self.sitting.scene.position:
            self.call_later(self._open_the_table)
        else:
            self.call_later(self.follow, Changed())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "go_home":
            return self.scene.allows("go_home")
        return super().check_action(action, parameters)

    def action_go_home(self) -> None:
        """Ask to give up the seat for good."""
        self.act(Action("go_home"))

    def hear(self, news: News) -> None:
        """Open the game's screen if the game has started. Otherwise redraw the lobby."""
        if self.scene.position:
            self._open_the_table()
            return
        if isinstance(news, Notice) and news.words() != self.scene.status:
            self.say(news.words())
        for seats in self.query(SeatList):
            seats.show_seats(self.scene)
        for selector, text in {"#status": self.scene.status, "#terms": self.terms}.items():
            for prose in self.query(selector).results(Prose):
                prose.update(text)
        self.refresh_commands()

    def _open_the_table(self) -> None:
        """Open the game's screen over the lobby. That screen listens for news from now on."""
        self.sitting.stop_listening()
        if self.app.is_open(self):
            self.app.close_above(self)
            self.app.push_screen(self.table())

    @work
    async def _run_sitting(self) -> None:
        await self.sitting.run()
