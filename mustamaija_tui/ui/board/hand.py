"""The viewer's hand as whole cards or fans, or in a finished game every hand face up."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, groupby, repeat

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Card, Cards, Suit
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.drafts import LETTERS, Draft
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.drawing.art import lettering
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, TIGHTEST_FAN, Mark, draw_fan, fan
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of, wrapped
from mustamaija_tui.ui.drawing.colours import Colours
from mustamaija_tui.ui.drawing.painted import Painted

_CURTAIN = Size(70, 6)
_TIGHTEST = SMALL, TIGHTEST_FAN


def in_order(view: View, order: str) -> Cards:
    """The hand as it is shown, which gives each card its letter."""
    match order:
        case "rank":
            return tuple(sorted(view.hand, key=lambda card: card.rank))
        case "trumps_last":
            return tuple(sorted(view.hand, key=lambda card: card.suit == view.trump))
    return view.hand


class Hand(Painted):
    """Set what it shows, and `repaint`. `lifting_key` is the one that lifts the curtain."""

    PAPER = "room"

    position: Position | None = None
    cards: Cards = ()
    draft: Draft | None = None
    cursor: Card | None = None
    lifting_key = ""

    @property
    def rows(self) -> Sequence[Cards]:
        """The lines that the cursor moves along."""
        if fan(len(self.cards), Size(self.outer_size.width - 2, SMALL.height)):
            return [self.cards]
        half = (len(self.cards) + 1) // 2
        return [self.cards[:half], self.cards[half:]]

    def paint(self, canvas: Canvas) -> None:
        if not (position := self.position):
            return
        if position.open_hands and not self.draft:
            draw_open_hands(canvas, position)
        elif position.curtain is not None:
            self._paint_curtain(canvas, position.labels[position.curtain].signed)
        elif self.cards:
            rows, marks, trump = self.rows, self._marks(position), position.view.trump
            room = Size(canvas.width, canvas.height // len(rows))
            for n, row in enumerate(rows):
                letters = LETTERS[n * len(rows[0]) :] if self.draft and room.height > 2 else ""
                held = tuple((card, marks[card]) for card in row)
                cursor = self.cursor if self.cursor in row else None
                picture = _fan_picture(room, canvas.colours, held, trump, letters, cursor)
                canvas.stamp(0, n * room.height, picture)
                for region, card in picture.spots:
                    canvas.spot(region.translate((0, n * room.height)), card)
        elif position.you in position.view.out and position.view.loser is None:
            cheer = lettering(_("Escaped!")) if canvas.colours.pictures else []
            for y, line in enumerate(cheer, (canvas.height - 3) // 2):
                canvas.centre(y, line, canvas.colours.seats[position.you], "bold")

    def _marks(self, position: Position) -> dict[Card, Mark]:
        draft, pointed = self.draft, (self.cursor, self.pointed)
        picked = draft.cards if draft else position.better.cards if position.better else ()
        faded = draft.unplayable if draft else ()
        return {
            card: Mark(card in picked, card in faded and card not in picked, card in pointed)
            for card in self.cards
        }

    def _paint_curtain(self, canvas: Canvas, name: str) -> None:
        told = _("{name}, it is your turn. When nobody else is looking, press {key} or click here.")
        lines = wrapped(told.format(name=name, key=self.lifting_key), _CURTAIN.width - 12)
        x, y = (canvas.width - _CURTAIN.width) // 2, (canvas.height - _CURTAIN.height) // 2
        canvas.box(Region(x, y, *_CURTAIN), ink=canvas.colours.accent)
        canvas.spot(Region(x, y, *_CURTAIN), "screen.go_on")
        for row, line in enumerate(lines, y + 2):
            canvas.centre(row, line, style="bold")


@lru_cache(8)
def _fan_picture(
    room: Size,
    colours: Colours,
    held: tuple[tuple[Card, Mark], ...],
    trump: Suit | None,
    letters: str,
    cursor: Card | None,
) -> Canvas:
    """The last line is for the letters. Cards sink behind it, and rise when they are picked."""
    canvas, y = Canvas(room, colours, colours.room), room.height - 1
    height = room.height - (bool(letters) or room.height > SMALL.height + 1)
    size, step = fan(len(held), Size(room.width - 2, max(height, SMALL.height))) or _TIGHTEST
    left = max((room.width - size.width - step * (len(held) - 1)) // 2, 0)
    first = Region(left, max(height - size.height, int(height > 2)), *size)
    draw_fan(canvas, first, step, dict(held), trump)
    if letters:
        canvas.write(0, y, " " * room.width, paper=colours.room)
    for x, (card, mark), letter in zip(count(left, step), held, letters or repeat("")):
        canvas.spot(Region(x, 0, size.width, room.height), card)
        middle = x + min(step, size.width) // 2
        if letter and card == cursor:
            canvas.write(middle - 1, y, f"[{letter}]", colours.accent, style="reverse bold")
        elif letter:
            ink, style = (colours.muted, "") if mark.faded else (colours.accent, "bold")
            canvas.write(middle, y, letter, ink, style=style)
    return canvas


_NAME_WIDTH = 14
_ROUND_A_FAN = Size(3, 1)


def draw_open_hands(canvas: Canvas, position: Position) -> None:
    """As cards side by side if every hand has room for that, and otherwise in signs."""
    hands = position.open_hands
    for rows in (1, 2):
        columns = -(-len(hands) // rows)
        size = Size(canvas.width // columns, canvas.height // rows)
        if fan(max(map(len, hands)), size - _ROUND_A_FAN):
            for seat in range(len(hands)):
                place = Region(seat % columns * size.width, seat // columns * size.height, *size)
                _draw_fan(canvas, place, position, seat)
            return
    lines = max(canvas.height // len(hands), 1)
    top = (canvas.height - lines * len(hands)) // 2
    for seat in range(len(hands)):
        _write_hand(canvas, Region(0, top + seat * lines, canvas.width, lines), position, seat)


def _draw_fan(canvas: Canvas, place: Region, position: Position, seat: int) -> None:
    """One hand as a fan of cards, with its holder's name below it."""
    label, hand = position.labels[seat], position.open_hands[seat]
    room = place.size - _ROUND_A_FAN
    # Allow for two more cards, so that the size does not change whenever someone takes one.
    most = max(*map(len, position.open_hands), position.view.rules.hand_size + 2)
    size, _step = fan(most, room) or (SMALL, 0)
    step = min(size.width + 1, (room.width - size.width) // max(len(hand) - 1, 1))
    x = place.x + (place.width - size.width - step * (len(hand) - 1)) // 2
    y = place.y + (room.height - size.height + 1) // 2
    better = position.better.cards if position.better else ()
    marks = {card: Mark(picked=card in better) for card in hand}
    draw_fan(canvas, Region(x, y, *size), step, marks, position.view.trump)
    name = f"{label.sign} {fitted_name(label.name, place.width - 4)}"
    x = place.x + (place.width - width_of(name)) // 2
    canvas.write(x, y + size.height, name, canvas.colours.seats[seat], style="bold")


def _write_hand(canvas: Canvas, place: Region, position: Position, seat: int) -> None:
    label, hand = position.labels[seat], position.open_hands[seat]
    name = f"{label.sign} {fitted_name(label.name, _NAME_WIDTH - 4)}"
    canvas.write(1, place.y, name, canvas.colours.seats[seat], style="bold")
    if len(lines := wrapped(card_list(hand), place.width - _NAME_WIDTH - 1)) <= place.height:
        for y, line in enumerate(lines, place.y):
            canvas.prose(_NAME_WIDTH, y, line)
    else:
        _write_ranks(canvas, _NAME_WIDTH, place.y, hand)


def _write_ranks(canvas: Canvas, x: int, y: int, hand: Cards) -> None:
    """Each suit once and then its ranks, unspaced: all 52 cards fit one line."""
    colours = canvas.colours
    for suit, cards in groupby(hand, lambda card: card.suit):
        x = canvas.write(x, y, SUIT_SIGNS[suit], colours.of_suit(suit), colours.face)
        for card in cards:
            style = "bold" if card == MAIJA else ""
            x = canvas.write(x, y, RANK_SIGNS[card.rank], *colours.of_card(card), style)
        x += 1
