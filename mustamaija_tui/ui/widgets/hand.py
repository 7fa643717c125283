"""The viewer's hand: whole cards, a fan, or a row for each suit, whichever there is room for."""

from collections.abc import Sequence
from textwrap import wrap

from textual import events
from textual.geometry import Region, Size

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import RANK_SIGNS, SUITS, Card, Cards, Suit, joined, without
from mustamaija_tui.table.drafts import LETTERS, Draft
from mustamaija_tui.text.cards import SUIT_SIGNS
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas, Spot
from mustamaija_tui.ui.card_art import SIZES, Mark, badge, draw_card, inks
from mustamaija_tui.ui.widgets.follower import Follower

_TIGHTEST_FAN = 3
_RIGHT_BUTTON = 3


def fan(count: int, room: Size) -> tuple[Size, int] | None:
    """The card size and the step between cards that show this many best, if any does."""
    fitting = [size for size in SIZES if size.height <= room.height]
    for size in fitting:
        step = min(size.width + 1, (room.width - size.width) // max(count - 1, 1))
        if step >= (_TIGHTEST_FAN if size == fitting[-1] else 5):
            return size, step
    return None


def cards_after(hand: Cards, seat: int | None, event: ev.Event) -> Cards:
    match event:
        case ev.Dealt(hands=hands):
            return () if seat is None else hands[seat]
        case ev.Challenged() if event.seat == seat:
            return without(hand, event.cards)
        case ev.Answered() if event.seat == seat:
            return joined(without(hand, event.played), event.taken)
        case ev.Drew() if event.seat == seat:
            return joined(hand, event.cards + event.shown)
    return hand


class Hand(Follower):
    draft: Draft | None = None
    cursor: Card | None = None
    lettered = True
    _held: Cards = ()

    @property
    def cards(self) -> list[Card]:
        """In the order shown, which gives each its letter."""
        match self.scene.mustamaija.settings.hand_order:
            case "rank":
                return sorted(self._held, key=lambda card: card.rank)
            case "trumps_last":
                return sorted(self._held, key=lambda card: card.suit == self.trump)
        return list(self._held)

    @property
    def rows(self) -> list[list[Card]]:
        """The lines that the cursor moves along."""
        cards = self.cards
        if self._fan(self.size):
            return [cards] if cards else []
        return [row for suit in SUITS if (row := [card for card in cards if card.suit == suit])]

    def follow(self, event: ev.Event) -> None:
        self._held = cards_after(self._held, self.board.viewer, event)

    def paint(self, canvas: Canvas) -> None:
        if not self._held:
            self._paint_message(canvas)
        elif layout := self._fan(self.size):
            self._paint_fan(canvas, *layout)
        else:
            self._paint_rows(canvas)

    async def clicked(self, spot: Spot, event: events.Click) -> None:
        if spot.card and event.button == _RIGHT_BUTTON:
            spot = spot._replace(action=f"suit('{spot.card.suit}')")
        await super().clicked(spot, event)

    def _fan(self, room: Size) -> tuple[Size, int] | None:
        # A line above for raising picked cards, and one below for the letters.
        return fan(len(self._held), Size(room.width - 2, room.height - 2))

    def _mark(self, card: Card) -> Mark:
        pointed = card == self.cursor or (self.pointed is not None and self.pointed.card == card)
        mark = Mark.POINTED if pointed else Mark.NONE
        if self.draft and card in self.draft.cards:
            return mark | Mark.PICKED
        return mark | Mark.FADED if self.draft and not self.draft.playable(card) else mark

    def _paint_fan(self, canvas: Canvas, size: Size, step: int) -> None:
        cards, flying = self.cards, self.board.flights.bound_for(self)
        x = (canvas.width - size.width - step * (len(cards) - 1)) // 2
        top = canvas.height - size.height - 1
        for letter, card in zip(LETTERS, cards, strict=False):
            mark = self._mark(card)
            showing = size.width if card == cards[-1] else min(step, size.width)
            region = Region(x, top - (Mark.PICKED in mark), *size)
            if card not in flying:
                draw_card(canvas, region, card, self.trump, mark, showing)
            if self.lettered:
                self._write_letter(canvas, x + (showing - 3) // 2, canvas.height - 1, letter, card)
                area = Region(x, region.y, size.width, canvas.height - region.y)
                canvas.spot(area, f"card({card:d})", card)
            x += step

    def _write_letter(self, canvas: Canvas, x: int, y: int, letter: str, card: Card) -> None:
        if card == self.cursor:
            canvas.write(x, y, f"[{letter}]", canvas.colours.accent, style="reverse bold")
        elif self.draft and self.draft.playable(card):
            canvas.write(x + 1, y, letter, canvas.colours.accent, style="bold")
        else:
            canvas.write(x + 1, y, letter, canvas.colours.muted)

    def _paint_rows(self, canvas: Canvas) -> None:
        letters, rows = dict(zip(self.cards, LETTERS, strict=False)), self.rows
        step, down = min((canvas.width - 2) // 13, 8), 2 if canvas.height >= 7 else 1
        left = (canvas.width - 2 - step * max(map(len, rows))) // 2
        y = (canvas.height - (len(rows) - 1) * down) // 2
        for row in rows:
            self._write_suit(canvas, left, y, row[0].suit)
            for column, card in enumerate(row):
                self._write_chip(canvas, left + 2 + column * step, y, letters[card], card)
            y += down

    def _write_suit(self, canvas: Canvas, x: int, y: int, suit: Suit) -> None:
        sign = SUIT_SIGNS[suit] + ("*" if suit == self.trump else "")
        canvas.write(x, y, sign, canvas.colours.accent, style="bold")
        canvas.spot(Region(x, y, 2, 1), f"suit('{suit}')")

    def _write_chip(self, canvas: Canvas, x: int, y: int, letter: str, card: Card) -> None:
        mark, colours = self._mark(card), canvas.colours
        sign = "✓" if Mark.PICKED in mark else "·" if Mark.FADED in mark else ""
        face = RANK_SIGNS[card.rank] + SUIT_SIGNS[card.suit] + badge(card, self.trump)
        style = "" if Mark.FADED in mark else "bold underline" if Mark.POINTED in mark else "bold"
        text = f"{face[:3]:3}{sign}" if sign else f"{face:4}"
        canvas.write(x + 2, y, text, *inks(canvas, card, mark), style)
        if card == self.cursor:
            canvas.write(x, y, f"▸{letter}", colours.accent, style="reverse bold")
        elif self.lettered:
            canvas.write(x + 1, y, letter, colours.muted if Mark.FADED in mark else colours.accent)
        canvas.spot(Region(x, y, 6, 1), f"card({card:d})", card)

    def _paint_message(self, canvas: Canvas) -> None:
        lines: Sequence[str] = ()
        if (seat := self.board.curtain) is not None:
            message = _(
                "{name}, it is your turn. When nobody else is looking, press {key} or click here.",
                name=self.board.names[seat],
                key=self.scene.key("show_hand"),
            )
            lines = wrap(message, 50)
            curtain = Region((canvas.width - 64) // 2, (canvas.height - 5) // 2, 64, 5)
            canvas.box(curtain, ink=canvas.colours.accent)
            canvas.spot(curtain, "show_hand")
        for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
            canvas.centre(y, line, style="bold")
