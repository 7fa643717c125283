"""The card table itself, as one seat sees it. Playing and replaying are built on this."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Offset

from mustamaija_tui.engine import events as ev
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.ui.canvas import width_of
from mustamaija_tui.ui.screens.confirm import Announcement
from mustamaija_tui.ui.screens.scene import Page
from mustamaija_tui.ui.widgets.bout import Bout
from mustamaija_tui.ui.widgets.flights import FRAMES, Flight, Flights
from mustamaija_tui.ui.widgets.follower import Follower
from mustamaija_tui.ui.widgets.hand import Hand
from mustamaija_tui.ui.widgets.painted import Painted
from mustamaija_tui.ui.widgets.piles import Piles
from mustamaija_tui.ui.widgets.seats import Seats
from mustamaija_tui.ui.widgets.status import Status
from mustamaija_tui.ui.widgets.story import LastBout, Log


class BoardPage(Page):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-medium"), (36, "-tall")]
    BUTTONS: ClassVar[str] = ""

    viewer: int | None = None

    def __init__(self) -> None:
        super().__init__()
        self.seats, self.piles, self.bout, self.hand = Seats(), Piles(), Bout(), Hand()
        self.status = Status()
        self.flights = Flights(self.landed)
        self._sweep = Flights(self.landed)  # Beaten cards leave while the next challenge comes.
        self._followers: list[Follower] = []
        self._painted: list[Painted] = []

    @property
    def names(self) -> Sequence[str]:
        raise NotImplementedError

    @property
    def prompt(self) -> str:
        """Whose turn it is."""
        raise NotImplementedError

    @property
    def guidance(self) -> str:
        """What to do now."""
        raise NotImplementedError

    @property
    def curtain(self) -> int | None:
        return None

    @property
    def away(self) -> frozenset[int]:
        return frozenset()

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.names, self.viewer)

    def losses(self, seat: int) -> int:
        """How often the seat has been left with Maija in this match."""
        return 0

    def side(self) -> ComposeResult:
        """The column that a wide terminal has room for."""
        yield Log()

    def middle(self) -> ComposeResult:
        yield self.bout

    def below(self) -> ComposeResult:
        yield self.hand

    def content(self) -> ComposeResult:
        with Horizontal(id="board"):
            with Vertical():
                yield self.seats
                with Horizontal(id="middle"):
                    yield self.piles
                    yield from self.middle()
                yield LastBout()
            with Vertical(id="side"):
                yield from self.side()
        yield self.status
        yield from self.below()
        yield from (self._sweep, self.flights)

    def on_mount(self) -> None:
        self._followers = list(self.query(Follower))
        self._painted = list(self.query(Painted))
        # The felt behind the widgets is redrawn with each of them, so it takes Textual's short cut,
        # though not under NO_COLOR, whose filter that would skip.
        for backdrop in (self, *self.query("Horizontal, Vertical")):
            vars(backdrop)["BLANK"] = not self.app.no_color
        self.begin()

    def begin(self) -> None:
        """Called once the widgets are there to be told."""
        raise NotImplementedError

    def retell(self, events: Sequence[ev.Event], viewer: int | None) -> None:
        """Start over from the deal, through other eyes if need be."""
        self.viewer = viewer
        for follower in self._followers:
            for event in events:
                follower.hear(event)
        self._land()

    def follow(self, events: Sequence[ev.Event]) -> None:
        """Show one more move, with its cards in motion."""
        self._land()
        moving = FRAMES[self.mustamaija.settings.speed] and self.is_active
        for event in events:
            if moving:
                self._launch(event)
            for follower in self._followers:
                follower.hear(event)
        self.flights.trump = self._sweep.trump = self.hand.trump

    def repaint(self) -> None:
        for widget in self._painted:
            widget.repaint()
        # A dialog keeps a copy of what is behind it, which may hold a hand that is now hidden.
        for screen in self.app.screen_stack:
            if screen.is_modal:
                screen.refresh()

    def landed(self) -> None:
        self.hand.repaint()
        self.bout.repaint()

    def before_input(self) -> None:
        super().before_input()
        self._land()

    def say(self, note: str) -> None:
        self.note = note
        self.status.repaint()

    def announce(self, message: str) -> None:
        """The table has one line to spare, so anything longer gets a dialog."""
        self.say(message)
        if width_of(message) >= self.app.size.width:
            self.app.push_screen(Announcement(message))

    def _land(self) -> None:
        self._sweep.skip()
        self.flights.skip()

    def _launch(self, event: ev.Event) -> None:
        table, fly = self.bout.middle, self.flights.launch
        match event:
            case ev.Challenged(seat, cards):
                if (swept := self.bout.answer) and swept.pairs:
                    self._sweep.launch(Flight(table, self.piles.discard_point, swept.discarded))
                fly(Flight(self._point(seat), table, cards, lands_in=self.bout))
            case ev.Answered(seat, _, taken):
                if event.played and not self.bout.draft:  # A draft's cards lie there already.
                    fly(Flight(self._point(seat), table, event.played, lands_in=self.bout))
                if taken:
                    fly(Flight(table, self._point(seat), taken, lands_in=self.hand))
            case ev.Drew(seat, _, cards):
                pile, cards = self.piles.stock_point, cards + event.shown
                fly(Flight(pile, self._point(seat), cards, event.total, self.hand))

    def _point(self, seat: int) -> Offset:
        return self.hand.middle if seat == self.viewer else self.seats.point(seat)
