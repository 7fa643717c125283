"""Drawing the bout in the middle of the table: the led cards, and the "beaters" played on them."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal, NamedTuple

from textual.geometry import Offset, Region, Size, Spacing

from mustamaija_tui.engine.cards import Card, Cards
from mustamaija_tui.engine.moves import Answer, Lead, Pairs
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import last_bout
from mustamaija_tui.text.cards import card_list
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.layout import Plan
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CORNER, SIZES, SMALL, Mark, draw_card, draw_gap
from mustamaija_tui.ui.drawing.cells import wrapped

_TIGHTEST = 4  # Columns that show the name of a ten.
_PILE_WIDTH = 48  # The longest line in which an open pile is listed.
_NAME_ONLY = Size(CORNER, 2)  # A card of a bout that needs two rows.
_ROW_HEIGHT = 3  # From one of those rows to the next.

# How far right a beater lies, and the gap between two pairs. The roomiest comes first.
_SHIFTS_AND_GAPS = (2, 2), (2, 1), (1, 1), (0, 0)


class _Arrangement(NamedTuple):
    size: Size  # Of a card.
    shift: int  # How far right of a led card its beater lies.
    step: int  # From one led card to the next.


@dataclass(frozen=True, slots=True)
class Spread:
    """The cards to draw in the middle of the table.

    A bout that has been answered stays on show until the next lead, so that it can be read.
    """

    led: Cards = ()
    pairs: Pairs = ()  # Each led card that is beaten, with its beater.
    stage: Literal["led", "drafted", "advised", "answered"] = "led"
    target: Card | None = None  # The led card that the player is choosing a beater for.
    loose: Card | None = None  # A picked card of the hand whose led card has not been chosen yet.

    @staticmethod
    def of(position: Position, draft: Draft | None) -> "Spread":
        """The cards to show in a position, with the move that is being built in it."""
        led = tuple(sorted(position.view.table))
        better = position.better  # In a review, this is the move that the coach would have made.
        if isinstance(draft, AnswerDraft):
            return Spread(led, draft.pairs, "drafted", draft.target, draft.loose)
        if isinstance(better, Lead):
            return Spread(better.cards, stage="advised")
        if isinstance(better, Answer):
            return Spread(led, better.pairs, "advised")
        if not led and (bout := last_bout(position.view)):
            return Spread(bout.led, bout.pairs, "answered")
        return Spread(led)

    def places(self, layout: Plan) -> dict[Card, Region]:
        """Where each card lies. A beater lies one line lower, so that both names show."""
        room = layout.bout
        count = max(len(self.led), 1)
        size, shift, step = _arrangement(count, room.size)
        width = size.width + shift + step * (count - 1)
        if width <= room.width:
            columns = count
            left = layout.centred(width)
            top = room.y + max(room.height - size.height, 0) // 2
        else:  # Two rows, in which only the cards' names show.
            columns = (count + 1) // 2
            size = _NAME_ONLY
            left = min(room.x, layout.table.right - columns * step)
            top = room.y
        places = {}
        for index, led in enumerate(self.led):
            row, column = divmod(index, columns)
            places[led] = Region(left + column * step, top + row * _ROW_HEIGHT, *size)
        for led, beater in self.pairs:
            places[beater] = places[led].translate(Offset(shift, 1))
        return places


def draw_bout(
    canvas: Canvas,
    layout: Plan,
    spread: Spread,
    position: Position,
    pointed: Container[object],
    flying: Container[Card],
) -> None:
    """Draw the led cards, the cards that beat them, and a number or a word below each.

    `pointed` has the cards under the cursor or the mouse. The `flying` cards are still being
    animated towards the table, so they are not drawn here.
    """
    if not spread.led:
        if position.open_pile:
            _write_open_pile(canvas, layout, position.open_pile)
        else:
            _draw_empty_place(canvas, layout)
        return
    trump = position.view.trump
    places = spread.places(layout)
    beaters = dict(spread.pairs)
    step = _arrangement(len(spread.led), layout.bout.size).step
    is_drafted = spread.stage == "drafted"
    is_advised = spread.stage == "advised"
    is_answered = spread.stage == "answered"
    is_advised_lead = is_advised and isinstance(position.better, Lead)
    # A drafted answer gets no words: beside a card's number, "take" would look like a button.
    labels_unbeaten_cards = is_answered or (is_advised and not is_advised_lead)
    for number, led in enumerate(spread.led, 1):
        place = places[led]
        beater = beaters.get(led)
        mark = Mark(
            picked=is_advised_lead or led == spread.target,
            faded=is_answered and not beater,
            pointed=is_drafted and led in pointed,
        )
        if led not in flying:
            draw_card(canvas, place, led, trump, mark)
        if beater and beater not in flying:
            is_highlighted = is_advised or beater == spread.loose
            draw_card(canvas, places[beater], beater, trump, Mark(picked=is_highlighted))
        if is_drafted:
            _write_number(canvas, place, number, mark.pointed)
            # A click on the beater or on the number is also a click on the led card.
            canvas.spot(place.grow(Spacing(right=2, bottom=1)), led)
        if labels_unbeaten_cards and not beater:
            word = _("taken") if is_answered else _("take")
            _write_below(canvas, place, word, step, is_last=led == spread.led[-1])


def _write_below(canvas: Canvas, card: Region, word: str, step: int, is_last: bool) -> None:
    """Write a word below a led card, unless it would reach the next card, `step` columns away."""
    visible_width = min(step, card.width)
    centred_x = card.x + (visible_width - len(word) + 1) // 2
    x = max(card.x, centred_x)
    ends_before_next_card = x + len(word) <= card.x + step
    if ends_before_next_card or is_last:
        canvas.write(x, card.bottom, word, canvas.colours.muted)


def _write_number(canvas: Canvas, card: Region, number: int, pointed: bool) -> None:
    """Write below a led card the number that picks it."""
    colours = canvas.colours
    style = "bold reverse" if pointed else "bold"
    canvas.write(card.x, card.bottom, str(number), colours.accent, colours.felt, style)


def _write_open_pile(canvas: Canvas, layout: Plan, pile: Cards) -> None:
    """List the draw pile's cards in the middle of the table, as a review does at the deal."""
    room = layout.bout
    width = room.width
    if layout.discards:  # Keep clear of the discard pile.
        width -= 2 * SMALL.width
    width = min(width, _PILE_WIDTH)
    lines = wrapped(card_list(pile), width)
    top = room.y + max(room.height - len(lines), 0) // 2
    for y, line in enumerate(lines, top):
        canvas.prose(layout.centred(width), y, line)


def _draw_empty_place(canvas: Canvas, layout: Plan) -> None:
    """Outline the place of the first card to be led."""
    room = layout.bout
    size = _arrangement(1, room.size).size
    y = room.y + (room.height - size.height) // 2
    draw_gap(canvas, Region(layout.centred(size.width), y, *size))


def _arrangement(count: int, room: Size) -> _Arrangement:
    """How to lay out `count` pairs side by side.

    The largest card size that fits is chosen. If none fits, small cards overlap.
    """
    for size in SIZES:
        for shift, gap in _SHIFTS_AND_GAPS:
            step = size.width + shift + gap
            if size.height < room.height and count * step - gap <= room.width:
                return _Arrangement(size, shift, step)
    step = (room.width - SMALL.width) // max(count - 1, 1)
    return _Arrangement(SMALL, shift=0, step=max(step, _TIGHTEST))
