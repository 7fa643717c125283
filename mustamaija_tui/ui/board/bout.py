"""What lies on the felt: the piles, the challenge with its beaters, and a line on what happened."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal

from textual.geometry import Offset, Region, Size

from mustamaija_tui.engine.cards import Card, Cards
from mustamaija_tui.engine.moves import Answer, Lead, Pairs
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import Moment, bout_text, facing_text, last_bout
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list, card_sign
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.ui.board.layout import Plan
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import (
    CORNER,
    CROWN,
    SIZES,
    SMALL,
    Mark,
    draw_back,
    draw_card,
    draw_gap,
)
from mustamaija_tui.ui.drawing.cells import width_of, wrapped

_TIGHTEST = 4  # Columns that show the name of a ten.
_PILE_WIDTH = 48


@dataclass(frozen=True, slots=True)
class Spread:
    """The cards in the middle. An answered bout stays, to be read, until the next challenge."""

    led: Cards = ()
    pairs: Pairs = ()
    stage: Literal["led", "drafted", "advised", "answered"] = "led"
    target: Card | None = None

    @staticmethod
    def of(position: Position, draft: Draft | None) -> "Spread":
        led, better = tuple(sorted(position.view.table)), position.better
        if isinstance(draft, AnswerDraft):
            return Spread(led, draft.pairs, "drafted", draft.target)
        if isinstance(better, Lead):
            return Spread(better.cards, stage="advised")
        if isinstance(better, Answer):
            return Spread(led, better.pairs, "advised")
        if not led and (bout := last_bout(position.view)):
            return Spread(bout.led, bout.pairs, "answered")
        return Spread(led)

    def places(self, layout: Plan) -> dict[Card, Region]:
        """Where each card lies. A beater lies one line lower, so that both names show."""
        room, count = layout.bout, max(len(self.led), 1)
        size, shift, step = _spacing(count, room.size)
        columns, width = count, size.width + shift + step * (count - 1)
        x, y = layout.centred(width), room.y + max(room.height - size.height, 0) // 2
        if width > room.width:  # Two rows, in which only the cards' names show.
            columns, size = (count + 1) // 2, Size(CORNER, 2)
            x, y = min(room.x, layout.table.right - columns * step), room.y
        places = {
            led: Region(x + n % columns * step, y + n // columns * 3, *size)
            for n, led in enumerate(self.led)
        }
        return places | {card: places[led].translate(Offset(shift, 1)) for led, card in self.pairs}


def draw_bout(
    canvas: Canvas,
    layout: Plan,
    spread: Spread,
    position: Position,
    pointed: Container[object],
    flying: Container[Card],
) -> None:
    """The cursor or the mouse is on the `pointed` cards. `flying` ones have not landed yet."""
    if not spread.led:
        _draw_no_bout(canvas, layout, position.open_pile)
        return
    trump, places, covers = position.view.trump, spread.places(layout), dict(spread.pairs)
    step = _spacing(len(spread.led), layout.bout.size)[2]
    leading = isinstance(position.better, Lead) and spread.stage == "advised"
    drafted, colours = spread.stage == "drafted", canvas.colours
    for number, led in enumerate(spread.led, 1):
        place, cover = places[led], covers.get(led)
        mark = Mark(
            picked=leading or led == spread.target,
            faded=spread.stage == "answered" and not cover,
            pointed=drafted and led in pointed,
        )
        if led not in flying:
            draw_card(canvas, place, led, trump, mark)
        if cover and cover not in flying:
            draw_card(canvas, places[cover], cover, trump, Mark(picked=spread.stage == "advised"))
        x = place.x
        if drafted:
            style = "bold reverse" if mark.pointed else "bold"
            x = canvas.write(x, place.bottom, str(number), colours.accent, colours.felt, style) + 1
            canvas.spot(place.grow((0, 2, 1, 0)), led)
        if not cover and spread.stage != "led" and not leading:
            word = _("taken") if spread.stage == "answered" else _("take")
            x = max(x, place.x + (min(step, place.width) - len(word) + 1) // 2)
            if x + len(word) <= place.x + step or led == spread.led[-1]:
                canvas.write(x, place.bottom, word, colours.muted)


def draw_piles(canvas: Canvas, layout: Plan, view: View, bout: Sequence[Region]) -> None:
    colours, turned, stock, discards = canvas.colours, layout.turned, layout.stock, layout.discards
    if view.turned:
        draw_card(canvas, turned, view.turned, view.trump)
    elif view.trump is None:
        draw_back(canvas, turned)
    (draw_back if view.stock_size else draw_gap)(canvas, stock)
    ink = colours.back_ink if view.stock_size else colours.muted
    for y, text in enumerate((_("Pile"), str(view.left_to_draw)), stock.y + stock.height // 2 - 1):
        canvas.write(stock.x + 1, y, text.center(stock.width - 2), ink, style="bold")
    x = canvas.write(turned.x, turned.bottom, _("Trump") + " ", colours.muted)
    if view.trump:
        sign = f" {SUIT_SIGNS[view.trump]}* "
        canvas.write(x, turned.bottom, sign, colours.of_suit(view.trump), colours.face, "bold")
    else:
        canvas.write(x, turned.bottom, "?", style="bold")
    label = discards.grow((0, 3, 1, 3))
    if discards and not any(map(label.overlaps, bout)):
        (draw_back if view.discarded else draw_gap)(canvas, discards)
        count = f"{_('Discards')} {len(view.discarded)}"
        canvas.centre(discards.bottom, count, colours.muted, within=label)


def write_story(canvas: Canvas, room: Region, position: Position, moments: list[Moment]) -> None:
    """A notable moment, the last bout and who leads to whom, as fully as there is room for."""
    view, narrator, colours = position.view, position.narrator, canvas.colours
    if position.better is not None:
        advice = _("Better: pass") if position.better == Lead() else _("The better move")
        canvas.centre(room.y, advice, colours.accent, "bold", room)
        return
    if position.open_pile:
        canvas.centre(room.y, _("The pile, top card first"), within=room)
        return
    bout, facing = last_bout(view), facing_text(view, narrator)
    named, counted = (bout_text(bout, narrator, card) if bout else "" for card in (card_sign, None))
    plainly = Narrator([label.name for label in position.labels], position.you)
    maija = bool(moments) and moments[0].kind == "maija"
    news = f" {CROWN if maija else '✦'} {moments[0].text(plainly)} " if moments else ""
    if room.height > 1:
        canvas.centre(room.y + 1, facing, within=room)
        room, facing = room.grow((0, 3, 0, 3)), ""  # The rounded corners leave this line wider.
    brief = named if view.table else counted  # An answered bout's cards are still on the table.
    texts = f"{named} {facing}".strip(), f"{brief} {facing}".strip(), named, counted
    for ribbon, text in ((ribbon, text) for ribbon in (news, "") for text in texts):
        gap = bool(ribbon and text)
        if (spare := room.width - width_of(ribbon + text) - gap) >= 0:
            inks = (colours.maija, colours.maija_ink) if maija else (colours.accent, colours.panel)
            x = canvas.write(room.x + spare // 2, room.y, ribbon, *inks, "bold reverse")
            canvas.prose(x + gap, room.y, text)
            return


def _draw_no_bout(canvas: Canvas, layout: Plan, open_pile: Cards) -> None:
    room = layout.bout
    if open_pile:
        width = min(room.width - 2 * bool(layout.discards) * SMALL.width, _PILE_WIDTH)
        lines = wrapped(card_list(open_pile), width)
        for y, line in enumerate(lines, room.y + max(room.height - len(lines), 0) // 2):
            canvas.prose(layout.centred(width), y, line)
    else:
        size = _spacing(1, room.size)[0]
        y = room.y + (room.height - size.height) // 2
        draw_gap(canvas, Region(layout.centred(size.width), y, *size))


def _spacing(count: int, room: Size) -> tuple[Size, int, int]:
    """The card size, how far right a beater lies, and the step from one pair to the next."""
    for size in SIZES:
        for shift, gap in ((2, 2), (2, 1), (1, 1), (0, 0)):
            step = size.width + shift + gap
            if size.height < room.height and count * step - gap <= room.width:
                return size, shift, step
    step = (room.width - SMALL.width) // max(count - 1, 1)
    return SMALL, 0, max(step, _TIGHTEST)
