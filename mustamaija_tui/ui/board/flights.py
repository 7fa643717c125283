"""The animation of a move: cards that fly across the table. Nothing ever waits for it."""

from dataclasses import dataclass
from math import cos, sin, tau

from textual.geometry import Offset, Region

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import Card, Cards, Suit
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import Moment, last_bout
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.board.bout import Spread
from mustamaija_tui.ui.board.layout import Plan
from mustamaija_tui.ui.drawing.art import draw_portrait
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN, SMALL, draw_back, draw_card

FRAME_SECONDS = 1 / 30
FRAMES = {"fast": 3, "normal": 6, "slow": 11}  # For each stage of a move.

_MOST_BACKS = 5  # The most cards that are shown flying from the stock to one hand.
_SPARKS = {"maija": CROWN, "out": "★", "pile": "✦"}
_SPARK_COUNT = 14
_SPARK_REACH = Offset(10, 4)  # How far the sparks fly, in columns and lines.
_BLINK_FROM = 0.4  # The share of the cards' flight after which the eyes close.


@dataclass(frozen=True, slots=True)
class Flight:
    """A card on its way from one place to another."""

    card: Card | None  # None is a card that is face down.
    source: Region
    target: Region

    def draw(self, canvas: Canvas, progress: float, trump: Suit | None) -> None:
        """Draw the card on its way. `progress` runs from 0 to 1."""
        eased = 1 - (1 - progress) ** 2  # The card slows down as it lands.
        # The two places may have cards of different sizes, so the size changes halfway.
        size = self.source.size if eased < 0.5 else self.target.size
        corner = self.source.offset.blend(self.target.offset, eased)
        place = Region(*corner, *size)
        if self.card:
            draw_card(canvas, place, self.card, trump)
        else:
            draw_back(canvas, place)


@dataclass(frozen=True, slots=True)
class Burst:
    """Sparks that spread from where something notable happened."""

    sign: str
    around: Region

    def draw(self, canvas: Canvas, progress: float, _trump: Suit | None) -> None:
        """Draw the sparks on an ellipse that grows as `progress` runs from 0 to 1."""
        middle_x, middle_y = self.around.center
        radius_x = self.around.width / 2 + _SPARK_REACH.x * progress
        radius_y = self.around.height / 2 + _SPARK_REACH.y * progress
        for spark in range(_SPARK_COUNT):
            angle = tau * spark / _SPARK_COUNT
            x = round(middle_x + radius_x * cos(angle))
            y = round(middle_y + radius_y * sin(angle))
            canvas.write(x, y, self.sign, canvas.colours.accent, style="bold")


@dataclass(frozen=True, slots=True)
class Blink:
    """A defender's face, which blinks as the led cards fly towards it.

    Faces blink at no other time, because a timer for that would use the CPU while the game waits.
    """

    label: SeatLabel
    face: Region

    def draw(self, canvas: Canvas, progress: float, _trump: Suit | None) -> None:
        if self.face and canvas.colours.pictures and progress > _BLINK_FROM:
            draw_portrait(canvas, *self.face.offset, self.label, "blink", self.face.height)


Stage = list[Flight | Burst | Blink]  # Things that move at the same time.


def stages(
    moved: ev.Events, moments: list[Moment], plan: Plan, position: Position, drafted: bool
) -> list[Stage]:
    """Turn a move's events into the stages of its animation, which play one after another.

    First cards fly to the table, then cards fly to the hands, and last sparks mark the notable
    `moments`. `position` is the one after the move. `drafted` means that the player built this
    answer on the table, so its cards are there already and need not fly.
    """
    to_table: Stage = []
    to_hands: Stage = []
    for event in moved:
        match event:
            case ev.Challenged(seat, cards):
                to_table += _last_bout_cleared(plan, position)
                defender = position.view.to_move
                if defender is not None:
                    to_table.append(Blink(position.labels[defender], plan.seats[defender].face))
                places = Spread(tuple(sorted(cards))).places(plan)
                to_table += _from_hand(plan, seat, cards, places)
            case ev.Answered(seat, pairs, taken):
                places = Spread(event.led, pairs).places(plan)
                if not drafted:
                    to_table += _from_hand(plan, seat, event.played, places)
                to_hands += _to_hand(plan, seat, taken, places)
            case ev.Drew(seat):
                for index in range(min(event.total, _MOST_BACKS)):
                    to_hands.append(Flight(None, plan.stock, _in_hand(plan, seat, index)))
    sparks: Stage = [_burst(plan, moment) for moment in moments]
    return [stage for stage in (to_table, to_hands, sparks) if stage]


def _last_bout_cleared(plan: Plan, position: Position) -> list[Flight]:
    """The flights that clear the previous bout: its beating cards go to the discard pile.

    A narrow table shows no discard pile, so there they fly off its right edge.
    """
    bout = last_bout(position.view)
    if not bout:
        return []
    places = Spread(bout.led, bout.pairs).places(plan)
    destination = plan.discards or Region(plan.table.right, plan.bout.y, *SMALL)
    return [Flight(beater, places[beater], destination) for _led, beater in bout.pairs]


def _from_hand(plan: Plan, seat: int, cards: Cards, places: dict[Card, Region]) -> list[Flight]:
    """The flights of cards from a seat to their places on the table."""
    return [
        Flight(card, _in_hand(plan, seat, index), places[card]) for index, card in enumerate(cards)
    ]


def _to_hand(plan: Plan, seat: int, cards: Cards, places: dict[Card, Region]) -> list[Flight]:
    """The flights of cards from their places on the table to a seat."""
    return [
        Flight(card, places[card], _in_hand(plan, seat, index)) for index, card in enumerate(cards)
    ]


def _in_hand(plan: Plan, seat: int, index: int) -> Region:
    """Where a flying card starts or lands at a seat.

    `index` is the card's place among those that fly together. Each is two columns right of the
    last.
    """
    middle_x, middle_y = plan.seats[seat].region.center
    x = int(middle_x) - SMALL.width + 2 * index
    y = int(middle_y) - SMALL.height // 2
    return Region(x, y, *SMALL)


def _burst(plan: Plan, moment: Moment) -> Burst:
    """The sparks for a notable moment: round the stock if it ran out, or else round the seat."""
    around = plan.stock if moment.kind == "pile" else plan.seats[moment.seat].region
    return Burst(_SPARKS[moment.kind], around)
