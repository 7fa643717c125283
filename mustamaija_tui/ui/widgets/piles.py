"""The draw pile, the turned trump and the discards."""

from textual.geometry import Offset, Region, Size

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import Card
from mustamaija_tui.text.cards import SUIT_SIGNS
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.card_art import MEDIUM, SMALL, draw_back, draw_card, draw_gap
from mustamaija_tui.ui.widgets.follower import Follower


class Piles(Follower):
    stock = 0
    discards = 0
    turned: Card | None = None

    @property
    def stock_point(self) -> Offset:
        return self.region.offset + Offset(5, self._top + 2)

    @property
    def discard_point(self) -> Offset:
        return self.region.offset + Offset(5, self._top + self._card.height + 2 + 4 * self._tall)

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Dealt():
                self.stock, self.turned = event.stock_size, event.turned
                self.discards = len(event.discarded)
            case ev.TrumpShown():
                self.turned = event.turned
            case ev.Drew():
                self.stock -= event.count
                self.turned = None if event.turned else self.turned
            case ev.Answered():
                self.discards += len(event.discarded)

    def paint(self, canvas: Canvas) -> None:
        size, y = self._card, self._top
        pile = Region(1, y, *size)
        beside = pile.translate(Offset(size.width - 2, 0))
        # The turned card lies on top, so that its corner is never covered.
        (draw_back if self.stock else draw_gap)(canvas, pile)
        if self.turned:
            draw_card(canvas, beside, self.turned, self.trump)
        elif self.trump is None:
            draw_back(canvas, beside)
        y += size.height
        self._write_count(canvas, y, _("Pile"), self.stock)
        canvas.write(1, y + 1, _("Trump"), canvas.colours.muted)
        if self.trump:
            sign = f" {SUIT_SIGNS[self.trump]}*"
            canvas.write(
                10, y + 1, sign, canvas.colours.of_suit(self.trump), canvas.colours.face, "bold"
            )
        else:
            canvas.write(12, y + 1, "?", style="bold")
        if self._tall:
            (draw_back if self.discards else draw_gap)(canvas, Region(1, y + 3, *SMALL))
        self._write_count(canvas, y + 2 + 6 * self._tall, _("Discards"), self.discards)

    @property
    def _card(self) -> Size:
        return MEDIUM if self.outer_size.height >= 10 and self.outer_size.width >= 17 else SMALL

    @property
    def _tall(self) -> bool:
        return self.outer_size.height >= self._card.height + 9

    @property
    def _top(self) -> int:
        return (self.outer_size.height - self._card.height - 3 - 6 * self._tall) // 2

    def _write_count(self, canvas: Canvas, y: int, label: str, count: int) -> None:
        canvas.write(1, y, label, canvas.colours.muted)
        canvas.write(11, y, f"{count:2}", style="bold")
