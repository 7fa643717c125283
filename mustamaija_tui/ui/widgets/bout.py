"""The middle of the table: the challenge, with the cards that beat it laid on top."""

from textual.geometry import Offset, Region, Size

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import Card, Cards
from mustamaija_tui.table.drafts import AnswerDraft
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.card_art import NARROW, SIZES, Mark, draw_card, draw_gap
from mustamaija_tui.ui.widgets.follower import Follower

_PEEK = 2  # The lines of a beaten card that stay in sight.


class Bout(Follower):
    """An answered bout stays, to be read, until the next challenge sweeps it away."""

    draft: AnswerDraft | None = None
    cursor: Card | None = None
    led: Cards = ()
    answer: ev.Answered | None = None

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Dealt():
                self.led, self.answer = (), None
            case ev.Challenged(cards=cards):
                self.led, self.answer = tuple(sorted(cards)), None
            case ev.Answered():
                self.answer = event

    def paint(self, canvas: Canvas) -> None:
        size, shift, step = _spread(max(len(self.led), 1), canvas.size)
        x = (canvas.width - size.width - shift - step * max(len(self.led) - 1, 0)) // 2
        y = (canvas.height - size.height - _PEEK + 1) // 2
        flying = self.board.flights.bound_for(self)
        if set(self.led) <= flying:
            draw_gap(canvas, Region((canvas.width - size.width) // 2, y, *size))
            return
        source = self.draft or self.answer
        covers = dict(source.pairs) if source else {}
        for number, led in enumerate(self.led, 1):
            region = Region(x, y, *size)
            draw_card(canvas, region, led, self.trump, self._mark(led))
            if (cover := covers.get(led)) and cover not in flying:
                draw_card(canvas, region.translate(Offset(shift, _PEEK)), cover, self.trump)
            elif source and not cover:
                word = _("take") if self.draft else _("taken")
                word = word if len(word) < step else "↓"
                canvas.write(
                    x + (size.width - len(word) + 1) // 2,
                    y + size.height,
                    word,
                    canvas.colours.muted,
                )
            if self.draft:
                self._write_number(canvas, x + size.width // 2 - 1, y - 1, number, led)
                area = Region(x, y - 1, size.width + shift, size.height + _PEEK + 1)
                canvas.spot(area, f"led({led:d})", led)
            x += step

    def _mark(self, led: Card) -> Mark:
        return Mark(
            picked=self.draft is not None and led == self.draft.target,
            faded=self.answer is not None and led in self.answer.taken,
            pointed=led == self.cursor or self.points_at(f"led({led:d})"),
        )

    def _write_number(self, canvas: Canvas, x: int, y: int, number: int, led: Card) -> None:
        if led == self.cursor:
            canvas.write(x, y, f"[{number}]", canvas.colours.accent, style="reverse bold")
        else:
            canvas.write(x + 1, y, str(number), canvas.colours.accent, style="bold")


def _spread(count: int, room: Size) -> tuple[Size, int, int]:
    """The card size, how far right a cover lies, and the step from one pair to the next."""
    for size in SIZES:
        for shift, gap in ((2, 2), (1, 1), (0, 0)):
            step = size.width + shift + gap
            if size.height + _PEEK < room.height and count * step - gap <= room.width:
                return size, shift, step
    step = (room.width - NARROW.width) // max(count - 1, 1)
    return NARROW, 0, min(step, NARROW.width + 1)
