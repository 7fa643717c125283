"""The viewer's hand: whole cards, a fan, or a row for each suit, whichever there is room for."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import SUITS, Card, Cards, Suit
from mustamaija_tui.engine.view import View
from mustamaija_tui.table.drafts import LETTERS, Draft
from mustamaija_tui.text.cards import SUIT_SIGNS
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.open_hands import draw_open_hands
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CHIP, SMALL, Mark, chip, draw_card, fan
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.lettering import lettering
from mustamaija_tui.ui.drawing.painted import Painted

_CURTAIN = Size(70, 6)


def in_order(view: View, order: str) -> Cards:
    """The hand as it is shown, which gives each card its letter."""
    match order:
        case "rank":
            return tuple(sorted(view.hand, key=lambda card: card.rank))
        case "trumps_last":
            return tuple(sorted(view.hand, key=lambda card: card.suit == view.trump))
    return view.hand


class Hand(Painted):
    """Set what it shows, and `repaint`. `curtain` is what to say in place of hidden cards."""

    PAPER = "room"

    snapshot: Snapshot | None = None
    cards: Cards = ()
    draft: Draft | None = None
    cursor: Card | None = None
    curtain = ""

    @property
    def rows(self) -> Sequence[Cards]:
        """The lines that the cursor moves along."""
        if self._fan():
            return [self.cards]
        rows, most = _by_suit(self.cards), max((self.outer_size.width - 2) // CHIP.width, 1)
        if all(len(row) <= most for row in rows):
            return rows
        return [self.cards[start : start + most] for start in range(0, len(self.cards), most)]

    def paint(self, canvas: Canvas) -> None:
        if not (snapshot := self.snapshot):
            return
        if snapshot.open_hands and not self.draft:
            draw_open_hands(canvas, snapshot)
        elif self.curtain:
            self._paint_curtain(canvas)
        elif layout := self._fan():
            self._paint_fan(canvas, snapshot.view.trump, *layout)
        elif self.cards:
            self._paint_rows(canvas, snapshot.view.trump)
        elif snapshot.you in snapshot.view.out and snapshot.view.loser is None:
            cheer = lettering(_("Escaped!")) if canvas.colours.pictures else []
            for y, line in enumerate(cheer, (canvas.height - 3) // 2):
                canvas.centre(y, line, canvas.colours.seats[snapshot.you], "bold")

    def _fan(self) -> tuple[Size, int] | None:
        """It leaves a line above for raising picked cards, and one below for the letters."""
        room = self.outer_size - Size(2, 1 + self._letter_line)
        return fan(len(self.cards), room) if self.cards else None

    @property
    def _letter_line(self) -> bool:
        return self.draft is not None or self.outer_size.height != SMALL.height + 1

    def _marks(self) -> dict[Card, Mark]:
        draft, pointed = self.draft, (self.cursor, self.pointed and self.pointed.card)
        better = self.snapshot and self.snapshot.better
        picked = draft.cards if draft else better.cards if better else ()
        faded = draft.unplayable if draft else ()
        return {
            card: Mark(card in picked, card in faded and card not in picked, card in pointed)
            for card in self.cards
        }

    def _paint_fan(self, canvas: Canvas, trump: Suit | None, size: Size, step: int) -> None:
        marks = self._marks()
        left = (canvas.width - size.width - step * (len(marks) - 1)) // 2
        top = canvas.height - size.height - self._letter_line
        for index, (card, mark) in enumerate(marks.items()):
            x, y = left + index * step, top - mark.picked
            showing = size.width if index == len(marks) - 1 else min(step, size.width)
            draw_card(canvas, Region(x, y, *size), card, trump, mark, showing)
            canvas.spot(Region(x, y, size.width, canvas.height - y), f"card({card:d})", card)
            if self.draft:
                self._write_letter(canvas, x + (showing - 3) // 2, LETTERS[index], card, mark)

    def _write_letter(self, canvas: Canvas, x: int, letter: str, card: Card, mark: Mark) -> None:
        y, colours = canvas.height - 1, canvas.colours
        if card == self.cursor:
            canvas.write(x, y, f"[{letter}]", colours.accent, style="reverse bold")
        elif mark.faded:
            canvas.write(x + 1, y, letter, colours.muted)
        else:
            canvas.write(x + 1, y, letter, colours.accent, style="bold")

    def _paint_rows(self, canvas: Canvas, trump: Suit | None) -> None:
        marks, colours = self._marks(), canvas.colours
        letters = dict(zip(marks, LETTERS if self.draft else " " * len(marks), strict=False))
        rows = self.rows
        step = max(min((canvas.width - 2) // 13, 8), CHIP.width)
        down = 2 if canvas.height >= 2 * len(rows) - 1 else 1
        left = max((canvas.width - 2 - step * max(map(len, rows))) // 2, 0)
        y = (canvas.height - (len(rows) - 1) * down) // 2
        for row in rows:
            if (suit := row[0].suit) == row[-1].suit:
                sign = SUIT_SIGNS[suit] + ("*" if suit == trump else "")
                canvas.write(left, y, sign, colours.accent, style="bold")
                canvas.spot(Region(left, y, 2, 1), f"suit('{suit}')")
            for x, card in zip(range(left + 2, canvas.width, step), row, strict=False):
                picture = chip(colours, canvas.paper, card, trump, marks[card], letters[card])
                canvas.stamp(x, y, picture)
                canvas.spot(Region(x, y, *CHIP), f"card({card:d})", card)
                if card == self.cursor:
                    sign = "✓" if marks[card].picked else "▸"
                    canvas.write(x, y, sign + letters[card], colours.accent, style="reverse bold")
            y += down

    def _paint_curtain(self, canvas: Canvas) -> None:
        x, y = (canvas.width - _CURTAIN.width) // 2, (canvas.height - _CURTAIN.height) // 2
        canvas.box(Region(x, y, *_CURTAIN), ink=canvas.colours.accent)
        canvas.spot(Region(x, y, *_CURTAIN), "screen.send")
        for row, line in enumerate(wrapped(self.curtain, _CURTAIN.width - 12), y + 2):
            canvas.centre(row, line, style="bold")


def _by_suit(cards: Cards) -> list[Cards]:
    rows: dict[Suit, list[Card]] = {suit: [] for suit in SUITS}
    for card in cards:
        rows[card.suit].append(card)
    return [tuple(row) for row in rows.values() if row]
