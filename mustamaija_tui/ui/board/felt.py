"""The table top: the seats round it, the piles, the bout, and the animation of moving cards."""

from textual.geometry import Offset, Region
from textual.message import Message

from mustamaija_tui.engine.cards import Card
from mustamaija_tui.engine.events import Events
from mustamaija_tui.sitting.drafts import Draft
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import Moment, moments, seat_states
from mustamaija_tui.sitting.talk import moods
from mustamaija_tui.ui.board import flights
from mustamaija_tui.ui.board.backdrop import backdrop
from mustamaija_tui.ui.board.bout import Spread, draw_bout
from mustamaija_tui.ui.board.layout import Plan, plan
from mustamaija_tui.ui.board.piles import draw_piles
from mustamaija_tui.ui.board.seats import draw_remark, draw_seat
from mustamaija_tui.ui.board.story import write_story
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, draw_card
from mustamaija_tui.ui.drawing.painted import Painted


class Felt(Painted):
    """The widget that shows the table, and moves the cards on it."""

    class Settled(Message):
        """The last card of a move has landed."""

    def __init__(self) -> None:
        super().__init__()
        self.spread = Spread()
        self._position: Position | None = None
        self._cursor: Card | None = None  # The led card that the keyboard is on.
        self._carried: tuple[Card, Offset] | None = None  # A dragged card, and its corner.
        self._background: Canvas | None = None  # A picture of all that only a move changes.
        self._moments: list[Moment] = []  # Notable events to announce, such as a player going out.
        self._moments_end = 0  # The number of moves at which the moments are no longer shown.
        self._stages: list[flights.Stage] = []  # The stage in motion, and those still to come.
        self._frame = 0  # Within the stage in motion.
        self._frames_per_stage = 0

    @property
    def moving(self) -> bool:
        """Whether a move's cards are still on their way."""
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
        """Show a position, and animate the `moved` events that led to it.

        Each stage of the animation lasts `frames` frames. With 0 there is no animation.
        """
        if position.better is not None:  # A review draws the coach's move instead, unanimated.
            moved = ()
        previous = self._position
        was_drafted = self.spread.stage == "drafted"
        # To save a repaint, the old picture may stay until the animation's first frame. It must
        # not stay for a new viewer, because it may show the previous player's draft.
        same_viewer = previous is not None and previous.view.seat == position.view.seat
        old_picture_may_stay = same_viewer and not self._stages and not self._carried

        self._position = position
        self._cursor = cursor
        self._background = None
        self._carried = None
        self.spread = Spread.of(position, draft)
        if previous is None or previous.view is not position.view:
            self._stages = []
            new_moments = self._note_moments(position, moved)
            if moved and frames:
                layout = self._plan(position)
                self._start(
                    flights.stages(moved, new_moments, layout, position, was_drafted), frames
                )

        if old_picture_may_stay and self._stages:
            return  # The flight's first frame will repaint.
        self.repaint()

    def show_draft(self, draft: Draft | None, cursor: Card | None) -> None:
        """Show a change in the move that is being built, or in the cursor."""
        if not self._position:
            return
        spread = Spread.of(self._position, draft)
        if spread != self.spread or cursor != self._cursor:
            self.spread = spread
            self._cursor = cursor
            self.repaint()

    def carry(self, card: Card | None, pointer: Offset) -> None:
        """Show a dragged card beside the mouse pointer. A `card` of None ends the drag."""
        if card or self._carried:
            corner = pointer - self.region.offset + Offset(1, -SMALL.height)
            self._carried = (card, corner) if card else None
            self.repaint()

    def land(self) -> None:
        """End the animation at once, with every card in its final place."""
        if self._stages:
            self._stages.clear()
            self._settle()

    def advance(self) -> None:
        """Move on by one frame."""
        self._frame += 1
        if self._frame > self._frames_per_stage:  # This stage is over, so the next one begins.
            self._frame = 1
            self._stages = self._stages[1:]
        if self._stages:
            self.repaint()
        else:
            self._settle()

    def paint(self, canvas: Canvas) -> None:
        position = self._position
        if not position:
            return
        layout = self._plan(position)
        trump = position.view.trump
        # The background is reused from frame to frame, until the size or the theme changes.
        background = self._background
        if (
            not background
            or background.size != canvas.size
            or background.colours is not canvas.colours
        ):
            background = Canvas(canvas.size, canvas.colours)
            self._draw_background(background, layout, position)
            self._background = background
        canvas.stamp(0, 0, background)

        stage = self._stages[0] if self._stages else []
        pointed = (self._cursor, self.pointed)
        draw_bout(canvas, layout, self.spread, position, pointed, _arriving(stage, layout))
        progress = self._frame / (self._frames_per_stage + 1)
        for motion in stage:
            motion.draw(canvas, progress, trump)
        if self._carried:
            card, corner = self._carried
            draw_card(canvas, Region(*corner, *SMALL), card, trump)

    def _start(self, stages: list[flights.Stage], frames_per_stage: int) -> None:
        """Start animating these stages."""
        self._stages = stages
        self._frame = 0
        self._frames_per_stage = frames_per_stage
        self._timer.reset()

    def _settle(self) -> None:
        """Stop the animation's timer, draw the final picture, and post `Settled`."""
        self._timer.pause()
        self.repaint()
        self.post_message(self.Settled())

    def _plan(self, position: Position) -> Plan:
        """The table's layout, turned so that the viewer sits at the bottom.

        While people swap at a shared terminal, `position.curtain` is the seat of the one who is
        about to look, and that seat goes to the bottom. A spectator gets the position's `nearest`
        seat.
        """
        if position.view.seat is not None:
            nearest = position.view.seat
        elif position.curtain is not None:
            nearest = position.curtain
        else:
            nearest = position.nearest
        return plan(self.outer_size, len(position.labels), nearest)

    def _note_moments(self, position: Position, moved: Events) -> list[Moment]:
        """Return the notable events of this move, and remember them to show below the bout.

        They stay on show for as many moves as there are players, so that everyone can read them.
        """
        moves = len(position.view.history)
        if new_moments := moments(moved, position.view):
            self._moments = new_moments
            self._moments_end = moves + len(position.labels)
        elif not moved or moves >= self._moments_end:
            self._moments = []
        return new_moments

    def _draw_background(self, canvas: Canvas, layout: Plan, position: Position) -> None:
        """Draw all that only a move changes: the table, piles, seats, remark and story line."""
        view = position.view
        faces = tuple(zip(position.labels, moods(view), strict=True))
        canvas.stamp(0, 0, backdrop(canvas.size, layout, canvas.colours, faces))
        bout_places = list(self.spread.places(layout).values())
        draw_piles(canvas, layout, view, bout_places)
        for seat, state in enumerate(seat_states(view)):
            draw_seat(canvas, layout.seats[seat], position, seat, state)
        if remark := position.remark:
            draw_remark(canvas, layout.seats[remark.seat], remark)
        write_story(canvas, layout.story, position, self._moments)


def _arriving(stage: flights.Stage, layout: Plan) -> set[Card]:
    """The cards that are flying to the middle of the table in this stage of the animation."""
    in_the_air = [motion for motion in stage if isinstance(motion, flights.Flight)]
    return {
        flight.card
        for flight in in_the_air
        if flight.card and layout.bout.contains_region(flight.target)
    }
