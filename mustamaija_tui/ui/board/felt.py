"""The table top: the seats round it, the piles, the bout and the cards in the air."""

from functools import lru_cache
from math import ceil, hypot

from textual.geometry import Offset, Region, Size
from textual.message import Message

from mustamaija_tui.engine.cards import Card
from mustamaija_tui.engine.events import Events
from mustamaija_tui.sitting.drafts import Draft
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import Moment, moments, seat_states
from mustamaija_tui.sitting.talk import moods
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.board import flights
from mustamaija_tui.ui.board.bout import Spread, draw_bout, draw_piles, write_story
from mustamaija_tui.ui.board.layout import Plan, plan
from mustamaija_tui.ui.board.seats import draw_remark, draw_seat
from mustamaija_tui.ui.drawing.art import blend, draw_portrait
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, draw_card
from mustamaija_tui.ui.drawing.colours import Colours
from mustamaija_tui.ui.drawing.painted import Painted

_ROUNDEST = 12  # The largest radius of the table's corners, in dots.


class Felt(Painted):
    class Settled(Message):
        """The last card of a move has landed."""

    def __init__(self) -> None:
        super().__init__()
        self.spread = Spread()
        self._position: Position | None = None
        self._cursor: Card | None = None
        self._carried: tuple[Card, Offset] | None = None
        self._setting: Canvas | None = None
        self._moments: list[Moment] = []
        self._moments_end = 0
        self._stages: list[flights.Stage] = []
        self._frame = self._frames = 0

    @property
    def moving(self) -> bool:
        return bool(self._stages)

    def on_mount(self) -> None:
        self._timer = self.set_interval(flights.FRAME_SECONDS, self.advance, pause=True)

    def show(
        self,
        position: Position,
        draft: Draft | None,
        cursor: Card | None,
        moved: Events,
        frames: int,
    ) -> None:
        """`moved` is the move that led here, and each stage of it takes that many frames."""
        drafted, old = self.spread.stage == "drafted", self._position
        if position.better is not None:  # Advice is drawn in place of the move, so nothing moved.
            moved = ()
        self._position, self._setting, self._cursor = position, None, cursor
        self.spread = Spread.of(position, draft)
        # The old picture may have a draft in it, which only the one who made it may see.
        same_eyes = old and old.view.seat == position.view.seat
        may_linger = same_eyes and not (self._stages or self._carried)
        self._carried = None
        if old is None or old.view is not position.view:
            self._stages = []
            fresh = self._note_moments(position, moved)
            if moved and frames:
                layout = self._plan(position)
                self._stages = flights.stages(moved, fresh, layout, position, drafted)
                self._frame, self._frames = 0, frames
                self._timer.reset()
        if not (may_linger and self._stages):  # If a flight begins, its first frame repaints.
            self.repaint()

    def show_draft(self, draft: Draft | None, cursor: Card | None) -> None:
        if self._position:
            spread = Spread.of(self._position, draft)
            if (spread, cursor) != (self.spread, self._cursor):
                self.spread, self._cursor = spread, cursor
                self.repaint()

    def carry(self, card: Card | None, pointer: Offset) -> None:
        """Show a dragged card just clear of the pointer, or with no card, let go."""
        if card or self._carried:
            corner = pointer - self.region.offset + Offset(1, -SMALL.height)
            self._carried = (card, corner) if card else None
            self.repaint()

    def land(self) -> None:
        if self._stages:
            self._stages.clear()
            self._settle()

    def advance(self) -> None:
        """One frame of motion."""
        self._frame += 1
        if self._frame > self._frames:
            self._frame, self._stages = 1, self._stages[1:]
        if self._stages:
            self.repaint()
        else:
            self._settle()

    def paint(self, canvas: Canvas) -> None:
        if not (position := self._position):
            return
        layout, trump, old = self._plan(position), position.view.trump, self._setting
        if not old or old.size != canvas.size or old.colours is not canvas.colours:
            old = self._setting = Canvas(canvas.size, canvas.colours)
            self._draw_setting(old, layout, position)
        canvas.stamp(0, 0, old)
        moving = self._stages[0] if self._stages else []
        arriving = {
            each.card for each in moving if each.card and layout.bout.contains_region(each.target)
        }
        pointed = self._cursor, self.pointed
        draw_bout(canvas, layout, self.spread, position, pointed, arriving)
        for each in moving:
            each.draw(canvas, self._frame / (self._frames + 1), trump)
        if self._carried:
            card, corner = self._carried
            draw_card(canvas, Region(*corner, *SMALL), card, trump)

    def _settle(self) -> None:
        self._timer.pause()
        self.repaint()
        self.post_message(self.Settled())

    def _plan(self, position: Position) -> Plan:
        """The table turns so that the name above the hand, or the curtain, is its holder's."""
        seats = (position.view.seat, position.curtain, position.nearest)
        nearest = next(seat for seat in seats if seat is not None)
        return plan(self.outer_size, len(position.labels), nearest)

    def _note_moments(self, position: Position, moved: Events) -> list[Moment]:
        """Return the move's moments. They stay on show for a round, so that nobody misses them."""
        moves = len(position.view.history)
        if fresh := moments(moved, position.view):
            self._moments, self._moments_end = fresh, moves + len(position.labels)
        elif not moved or moves >= self._moments_end:
            self._moments = []
        return fresh

    def _draw_setting(self, canvas: Canvas, layout: Plan, position: Position) -> None:
        """All that stays put until the next move."""
        view, labels = position.view, position.labels
        faces = tuple(zip(labels, moods(view), strict=True))
        canvas.stamp(0, 0, _company(canvas.size, layout, canvas.colours, faces))
        draw_piles(canvas, layout, view, [*self.spread.places(layout).values()])
        for seat, state in enumerate(seat_states(view)):
            draw_seat(canvas, layout.seats[seat].words, position, seat, state)
        if remark := position.remark:
            draw_remark(canvas, layout.seats[remark.seat], remark)
        write_story(canvas, layout.story, position, self._moments)


@lru_cache(8)
def _company(
    room: Size, layout: Plan, colours: Colours, faces: tuple[tuple[SeatLabel, str], ...]
) -> Canvas:
    """The bare table, with everyone's face round it in its mood."""
    canvas = Canvas(room, colours)
    canvas.stamp(0, 0, _bare_table(room, layout.table, colours))
    for label, mood in faces:
        if colours.pictures and (face := layout.seats[label.seat].face):
            draw_portrait(canvas, *face.offset, label, mood)
    return canvas


@lru_cache(2)
def _bare_table(room: Size, table: Region, colours: Colours) -> Canvas:
    """Felt inside a wooden rim with rounded corners. A dot is a column wide, half a line high."""
    canvas = Canvas(room, colours, colours.room)
    if not colours.pictures:
        canvas.box(table, ink=colours.line, paper=colours.felt)
        return canvas
    middle_x, middle_y = table.x + table.width / 2, 2 * table.y + table.height
    radius = min(0.7 * table.height, _ROUNDEST)
    inwards = ("", blend(colours.rim, "#e0a060", 0.16), colours.rim, colours.felt)

    def dot(x: int, y: int) -> str:
        beyond_x = max(abs(x + 0.5 - middle_x) - table.width / 2 + radius, 0)
        beyond_y = max(abs(y + 0.5 - middle_y) - table.height + radius, 0)
        depth = ceil(radius - hypot(beyond_x, beyond_y))
        return inwards[min(max(depth, 0), len(inwards) - 1)]

    canvas.pixels(0, 0, [[dot(x, y) for x in range(room.width)] for y in range(2 * room.height)])
    return canvas
