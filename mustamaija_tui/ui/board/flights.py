"""Cards travelling across the table. They only explain a move: nothing ever waits for them."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, sin, tau

from textual.geometry import Offset, Region

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import Card, Suit
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import Moment, last_bout
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.board.bout import Spread
from mustamaija_tui.ui.board.layout import Plan
from mustamaija_tui.ui.drawing.art import draw_portrait
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN, SMALL, draw_back, draw_card

FRAME_SECONDS = 1 / 30
FRAMES = {"instant": 0, "fast": 3, "normal": 6, "slow": 11}  # For each stage of a move.

_MOST_BACKS = 5
_SPARKS = {"maija": CROWN, "out": "★", "pile": "✦"}
_SPARK_COUNT = 14


@dataclass(frozen=True, slots=True)
class Flight:
    """A card, or with None its back."""

    card: Card | None
    source: Region
    target: Region

    def draw(self, canvas: Canvas, progress: float, trump: Suit | None) -> None:
        eased = 1 - (1 - progress) ** 2
        size = (self.source if eased < 0.5 else self.target).size
        place = Region(*self.source.offset.blend(self.target.offset, eased), *size)
        draw_card(canvas, place, self.card, trump) if self.card else draw_back(canvas, place)


@dataclass(frozen=True, slots=True)
class Burst:
    """Sparks that spread from where something notable happened."""

    sign: str
    around: Region
    card: None = None

    def draw(self, canvas: Canvas, progress: float, _trump: Suit | None) -> None:
        middle_x, middle_y = self.around.center
        wide, high = self.around.width / 2 + 10 * progress, self.around.height / 2 + 4 * progress
        for spark in range(_SPARK_COUNT):
            angle = tau * spark / _SPARK_COUNT
            x, y = round(middle_x + wide * cos(angle)), round(middle_y + high * sin(angle))
            canvas.write(x, y, self.sign, canvas.colours.accent, style="bold")


@dataclass(frozen=True, slots=True)
class Blink:
    """A player blinks at the cards that come at them. No timer blinks, so waiting costs nothing."""

    label: SeatLabel
    face: Region
    card: None = None

    def draw(self, canvas: Canvas, progress: float, _trump: Suit | None) -> None:
        if self.face and canvas.colours.pictures and progress > 0.4:
            draw_portrait(canvas, *self.face.offset, self.label, "blink")


Stage = list[Flight | Burst | Blink]


def stages(
    moved: ev.Events, moments: list[Moment], plan: Plan, position: Position, drafted: bool
) -> list[Stage]:
    """Cards come to the table, then others leave for the hands, and then the sparks fly.

    Every place follows from the move and the position after it, whatever was on show before.
    A `drafted` answer was built on the table, so its cards lie there already.
    """
    view = position.view
    coming: Stage = []
    leaving: Stage = []
    for event in moved:
        match event:
            case ev.Challenged(seat, cards):
                if bout := last_bout(view):
                    lying = Spread(bout.led, bout.pairs).places(plan)
                    heap = plan.discards or Region(plan.table.right, plan.bout.y, *SMALL)
                    coming += [Flight(card, lying[card], heap) for _led, card in bout.pairs]
                if (defender := view.to_move) is not None:
                    coming.append(Blink(position.labels[defender], plan.seats[defender].face))
                places = Spread(tuple(sorted(cards))).places(plan)
                coming += map(Flight, cards, _held(plan, seat), map(places.__getitem__, cards))
            case ev.Answered(seat, pairs, taken):
                places = Spread(event.led, pairs).places(plan)
                if not drafted:
                    lands = map(places.__getitem__, event.played)
                    coming += map(Flight, event.played, _held(plan, seat), lands)
                leaving += map(Flight, taken, map(places.__getitem__, taken), _held(plan, seat))
            case ev.Drew(seat):
                drawn = zip(range(min(event.total, _MOST_BACKS)), _held(plan, seat), strict=False)
                leaving += [Flight(None, plan.stock, hand) for _n, hand in drawn]
    sparks: Stage = [
        Burst(_SPARKS[m.kind], plan.stock if m.kind == "pile" else plan.seats[m.seat].region)
        for m in moments
    ]
    return [stage for stage in (coming, leaving, sparks) if stage]


def _held(plan: Plan, seat: int) -> Iterator[Region]:
    """Places for cards side by side at a seat."""
    x, y = plan.seats[seat].region.center
    corner = Offset(int(x) - SMALL.width, int(y) - SMALL.height // 2)
    return (Region(corner.x + 2 * n, corner.y, *SMALL) for n in range(13))
