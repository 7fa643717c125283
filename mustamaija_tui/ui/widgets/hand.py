"""The viewer's hand: whole cards, a fan, or a row for each suit, whichever there is room for."""

from collections.abc import Sequence
from functools import lru_cache

from textual import events
from textual.geometry import Region, Size

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import SUITS, Card, Cards, joined, without
from mustamaija_tui.table.drafts import LETTERS, Draft
from mustamaija_tui.text.cards import SUIT_SIGNS
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas, Spot
from mustamaija_tui.ui.card_art import CHIP, SIZES, Mark, chip, draw_card
from mustamaija_tui.ui.widgets.follower import Follower
from mustamaija_tui.ui.widgets.story import wrapped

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
    def cards(self) -> Cards:
        """In the order shown, which gives each its letter."""
        match self.scene.mustamaija.settings.hand_order:
            case "rank":
                return tuple(sorted(self._held, key=lambda card: card.rank))
            case "trumps_last":
                return tuple(sorted(self._held, key=lambda card: card.suit == self.trump))
        return self._held

    @property
    def rows(self) -> Sequence[Cards]:
        """The lines that the cursor moves along."""
        return [self.cards] if self._held and self._fan(self.outer_size) else _by_suit(self.cards)

    def follow(self, event: ev.Event) -> None:
        self._held = cards_after(self._held, self.board.viewer, event)

    def paint(self, canvas: Canvas) -> None:
        if not self._held:
            self._paint_curtain(canvas)
        elif layout := self._fan(canvas.size):
            self._paint_fan(canvas, *layout)
        else:
            self._paint_rows(canvas)

    async def clicked(self, spot: Spot, event: events.Click) -> None:
        if spot.card and event.button == _RIGHT_BUTTON:
            spot = spot._replace(action=f"suit('{spot.card.suit}')")
        await super().clicked(spot, event)

    def _fan(self, room: Size) -> tuple[Size, int] | None:
        # A line above for raising picked cards, and one below for the letters.
        spare = 2 if self.lettered else 1
        return fan(len(self._held), Size(room.width - 2, room.height - spare))

    def _marks(self) -> dict[Card, Mark]:
        draft, pointed = self.draft, (self.cursor, self.pointed and self.pointed.card)
        picked, faded = (draft.cards, draft.unplayable) if draft else ((), frozenset())
        return {
            card: Mark(card in picked, card in faded and card not in picked, card in pointed)
            for card in self.cards
        }

    def _paint_fan(self, canvas: Canvas, size: Size, step: int) -> None:
        marks, flying = self._marks(), self.board.flights.bound_for(self)
        left = (canvas.width - size.width - step * (len(marks) - 1)) // 2
        top = canvas.height - size.height - 1
        for index, (card, mark) in enumerate(marks.items()):
            x, y = left + index * step, top - mark.picked
            showing = size.width if index == len(marks) - 1 else min(step, size.width)
            if card not in flying:
                draw_card(canvas, Region(x, y, *size), card, self.trump, mark, showing)
            if self.lettered:
                self._write_letter(canvas, x + (showing - 3) // 2, LETTERS[index], card, mark)
                canvas.spot(Region(x, y, size.width, canvas.height - y), f"card({card:d})", card)

    def _write_letter(self, canvas: Canvas, x: int, letter: str, card: Card, mark: Mark) -> None:
        y, colours = canvas.height - 1, canvas.colours
        if card == self.cursor:
            canvas.write(x, y, f"[{letter}]", colours.accent, style="reverse bold")
        elif self.draft and not mark.faded:
            canvas.write(x + 1, y, letter, colours.accent, style="bold")
        else:
            canvas.write(x + 1, y, letter, colours.muted)

    def _paint_rows(self, canvas: Canvas) -> None:
        marks, colours = self._marks(), canvas.colours
        letters = dict(zip(marks, LETTERS if self.lettered else " " * 52, strict=False))
        rows = _by_suit(self.cards)
        step, down = min((canvas.width - 2) // 13, 8), 2 if canvas.height >= 7 else 1
        left = (canvas.width - 2 - step * max(map(len, rows))) // 2
        y = (canvas.height - (len(rows) - 1) * down) // 2
        for row in rows:
            suit = row[0].suit
            sign = SUIT_SIGNS[suit] + ("*" if suit == self.trump else "")
            canvas.write(left, y, sign, colours.accent, style="bold")
            canvas.spot(Region(left, y, 2, 1), f"suit('{suit}')")
            for x, card in zip(range(left + 2, canvas.width, step), row, strict=False):
                canvas.stamp(x, y, chip(colours, card, self.trump, marks[card], letters[card]))
                canvas.spot(Region(x, y, *CHIP), f"card({card:d})", card)
                if card == self.cursor:
                    sign = "✓" if marks[card].picked else "▸"
                    canvas.write(x, y, sign + letters[card], colours.accent, style="reverse bold")
            y += down

    def _paint_curtain(self, canvas: Canvas) -> None:
        if (seat := self.board.curtain) is None:
            return
        message = _(
            "{name}, it is your turn. When nobody else is looking, press {key} or click here.",
            name=self.board.names[seat],
            key=self.scene.key("send"),
        )
        curtain = Region((canvas.width - 70) // 2, (canvas.height - 6) // 2, 70, 6)
        canvas.box(curtain, ink=canvas.colours.accent)
        canvas.spot(curtain, "pick")
        for y, line in enumerate(wrapped(message, 56), curtain.y + 2):
            canvas.centre(y, line, style="bold")


@lru_cache(4)
def _by_suit(cards: Cards) -> list[Cards]:
    return [row for suit in SUITS if (row := tuple(card for card in cards if card.suit == suit))]
