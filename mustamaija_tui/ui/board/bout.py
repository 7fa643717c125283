"""The middle of the table: the challenge, with the cards that beat it laid on top."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from textual.geometry import Offset, Region, Size

from mustamaija_tui.engine.cards import Card, Cards
from mustamaija_tui.engine.moves import Answer, Lead, Pairs
from mustamaija_tui.table.drafts import AnswerDraft, Draft
from mustamaija_tui.table.situation import last_bout
from mustamaija_tui.text.cards import card_list, card_sign
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.layout import PEEK, Plan
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import NARROW, SIZES, Mark, draw_card, draw_gap
from mustamaija_tui.ui.drawing.cells import wrapped

_TIGHTEST = 4  # Columns that show the corner of a ten.
_PILE_WIDTH = 48
_WRITTEN = Size(12, 1)  # A number and a pair, as "12 ♣10←♣J".


@dataclass(frozen=True, slots=True)
class Spread:
    """The cards in the middle. An answered bout stays, to be read, until the next challenge."""

    led: Cards = ()
    pairs: Pairs = ()
    stage: Literal["led", "drafted", "advised", "answered"] = "led"
    target: Card | None = None

    @staticmethod
    def of(snapshot: Snapshot, draft: Draft | None) -> "Spread":
        led, better = tuple(sorted(snapshot.view.table)), snapshot.better
        if isinstance(draft, AnswerDraft):
            return Spread(led, draft.pairs, "drafted", draft.target)
        if isinstance(better, Lead):
            return Spread(better.cards, stage="advised")
        if isinstance(better, Answer):
            return Spread(led, better.pairs, "advised")
        if not led and (bout := last_bout(snapshot.view)):
            return Spread(bout.led, bout.pairs, "answered")
        return Spread(led)

    def places(self, layout: Plan) -> dict[Card, Region]:
        """Where each card lies, covers too."""
        room = layout.bout
        size, shift, step = _spacing(max(len(self.led), 1), room.size)
        x = layout.centred(size.width + shift + step * (len(self.led) - 1))
        y = room.y + max(room.height - size.height - PEEK + 1, 0) // 2
        places = {led: Region(x + n * step, y, *size) for n, led in enumerate(self.led)}
        return places | {c: places[led].translate(Offset(shift, PEEK)) for led, c in self.pairs}


@dataclass(frozen=True, slots=True)
class Pointers:
    """What the keyboard's cursor and the mouse are on, and the cards that have not landed yet."""

    cursor: Card | None
    mouse: Card | None
    flying: Container[Card]


def draw_bout(
    canvas: Canvas, layout: Plan, spread: Spread, snapshot: Snapshot, pointers: Pointers
) -> None:
    room = layout.bout
    size, shift, step = _spacing(max(len(spread.led), 1), room.size)
    if not spread.led and snapshot.open_pile:
        lines = wrapped(card_list(snapshot.open_pile), min(room.width, _PILE_WIDTH))
        for y, line in enumerate(lines, room.y + max(room.height - len(lines), 0) // 2):
            canvas.centre(y, line, within=room)
        return
    if not spread.led:
        x, y = layout.centred(size.width), room.y + (room.height - size.height) // 2
        if size.height <= room.height:
            draw_gap(canvas, Region(x, y, *size))
        return
    if step < _TIGHTEST or room.height < size.height + PEEK:
        _write_bout(canvas, room, spread, pointers)
        return
    trump, places, covers = snapshot.view.trump, spread.places(layout), dict(spread.pairs)
    leading = isinstance(snapshot.better, Lead) and spread.stage == "advised"
    for number, led in enumerate(spread.led, 1):
        place, cover = places[led], covers.get(led)
        showing = size.width if led == spread.led[-1] else min(step, size.width)
        mark = Mark(
            picked=leading or led == spread.target,
            faded=spread.stage == "answered" and not cover,
            pointed=spread.stage == "drafted" and led in (pointers.cursor, pointers.mouse),
        )
        if led not in pointers.flying:
            draw_card(canvas, place, led, trump, mark)
        if cover and cover not in pointers.flying:
            draw_card(canvas, places[cover], cover, trump, Mark(picked=spread.stage == "advised"))
        elif not cover and spread.stage != "led" and not leading:
            word = _("taken") if spread.stage == "answered" else _("take")
            below = Region(place.x, place.bottom, showing, 1)
            word = word if len(word) < step else "↓"
            x = below.x + (below.width - len(word) + 1) // 2
            canvas.write(x, below.y, word, canvas.colours.muted)
        if spread.stage == "drafted":
            y = max(place.y - 1, room.y)  # With no room above, the number is on the card's edge.
            x = place.x + (showing - 3) // 2
            _write_number(canvas, x, y, number, led == pointers.cursor, step)
            area = Region.from_corners(place.x, y, place.right + shift, place.bottom + PEEK)
            canvas.spot(area, f"card({led:d})", led)


def _write_number(canvas: Canvas, x: int, y: int, number: int, chosen: bool, room: int) -> int:
    colours = canvas.colours
    text = f"[{number}]" if chosen else f" {number} "
    text = text[:room]
    return canvas.write(x, y, text, colours.accent, colours.felt, "bold reverse" * chosen or "bold")


def _write_bout(canvas: Canvas, room: Region, spread: Spread, pointers: Pointers) -> None:
    """Too many cards for the room: each pair in signs instead."""
    covers = dict(spread.pairs)
    for index, led in enumerate(spread.led):
        column, row = divmod(index, max(room.height, 1))
        place = Region(room.x + 1 + column * _WRITTEN.width, room.y + row, *_WRITTEN)
        _write_number(canvas, place.x, place.y, index + 1, led == pointers.cursor, 3)
        cover = "←" + card_sign(covers[led]) if led in covers else "←?" * (led == spread.target)
        canvas.prose(place.x + 4, place.y, card_sign(led) + cover)
        if spread.stage == "drafted":
            canvas.spot(place, f"card({led:d})", led)


def _spacing(count: int, room: Size) -> tuple[Size, int, int]:
    """The card size, how far right a cover lies, and the step from one pair to the next."""
    for size in SIZES:
        for shift, gap in ((2, 2), (1, 1), (0, 0)):
            step = size.width + shift + gap
            if size.height + PEEK <= room.height and count * step - gap <= room.width:
                return size, shift, step
    step = (room.width - NARROW.width) // max(count - 1, 1)
    return NARROW, 0, min(step, NARROW.width + 1)
