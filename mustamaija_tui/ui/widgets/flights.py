"""Cards travelling across the table. The other widgets never wait for them."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from textual.geometry import Offset, Region, Size

from mustamaija_tui.engine.cards import Card, Cards, Suit
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.card_art import SMALL, draw_back, draw_card
from mustamaija_tui.ui.widgets.painted import Painted

FRAMES = {"instant": 0, "fast": 4, "normal": 8, "slow": 14}
FRAME_SECONDS = 1 / 30
_MOST_SHOWN = 5
_STEP = 3


@dataclass(frozen=True)
class Flight:
    """`lands_in` leaves a gap for the cards until they arrive."""

    source: Offset
    target: Offset
    cards: Cards = ()
    backs: int = 0
    lands_in: Painted | None = None


class Flights(Painted):
    """One packet of cards, which makes the queued flights in turn, or follows a drag."""

    trump: Suit | None = None

    def __init__(self, landed: Callable[[], None]) -> None:
        super().__init__()
        self._landed = landed
        self._queue: deque[Flight] = deque()
        self._packet: tuple[Card | None, ...] = ()
        self._frame = 0

    def on_mount(self) -> None:
        self._timer = self.set_interval(FRAME_SECONDS, self.advance, pause=True)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def bound_for(self, widget: Painted) -> set[Card]:
        return {
            card for flight in self._queue if flight.lands_in is widget for card in flight.cards
        }

    def launch(self, flight: Flight) -> None:
        self._queue.append(flight)
        self._timer.resume()

    def skip(self) -> None:
        """Land everything now, and let go of a dragged card."""
        if self._queue:
            self._queue.clear()
            self._stop()
            self._landed()
        self._hide()

    def carry(self, card: Card | None, pointer: Offset) -> None:
        """Show a dragged card just clear of the pointer, or with no card, let go."""
        if card:
            self._show((card,), pointer + Offset(SMALL.width // 2 + 1, SMALL.height // 2 + 1))
        elif not self._queue:
            self._hide()

    def paint(self, canvas: Canvas) -> None:
        for index, card in enumerate(self._packet):
            region = Region(index * _STEP, 0, *SMALL)
            if card:
                showing = _STEP if index < len(self._packet) - 1 else None
                draw_card(canvas, region, card, self.trump, showing=showing)
            else:
                draw_back(canvas, region)

    def advance(self) -> None:
        if not self._queue:
            return
        flight, frames = self._queue[0], FRAMES[self.scene.mustamaija.settings.speed]
        self._frame += 1
        if self._frame <= frames:
            eased = 1 - (1 - self._frame / (frames + 1)) ** 2
            packet = (None,) * flight.backs or flight.cards
            self._show(packet[:_MOST_SHOWN], flight.source.blend(flight.target, eased))
            return
        self._queue.popleft()
        self._frame = 0
        if not self._queue:
            self._stop()
        self._landed()

    def _show(self, packet: tuple[Card | None, ...], middle: Offset) -> None:
        size = Size(SMALL.width + _STEP * (len(packet) - 1), SMALL.height)
        if packet != self._packet:
            self._packet = packet
            self.styles.width, self.styles.height = size
            self.restyle()
        self.styles.offset = (middle.x - size.width // 2, middle.y - size.height // 2)
        self.display = True

    def _stop(self) -> None:
        self._timer.pause()
        self._frame = 0
        self._hide()

    def _hide(self) -> None:
        """Textual may draw one more frame before it lays the screen out without this widget."""
        if self._packet:
            self._packet = ()
            self.restyle()
            self.display = False
