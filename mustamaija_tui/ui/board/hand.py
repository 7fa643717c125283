"""The viewer's hand, drawn as one or two rows of cards. A row that overlaps is called a fan."""

from collections.abc import Container, Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import Card, Cards, Suit
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.drafts import LETTERS, Draft
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.open_hands import draw_open_hands
from mustamaija_tui.ui.board.props import draw_near_props
from mustamaija_tui.ui.drawing.art import lettering
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, TIGHTEST_FAN, Mark, draw_fan, fan
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.colours import Colours
from mustamaija_tui.ui.drawing.painted import Painted

_CURTAIN = Size(70, 6)
_CURTAIN_MARGIN = 6  # The columns on each side of its words.
_TIGHTEST = SMALL, TIGHTEST_FAN  # The card size and the step of a fan that does not fit.
_LOWEST_FULL_ROW = 3  # A row of fewer lines has no room for letters, or for a card to rise.


def in_order(view: View, order: str) -> Cards:
    """The hand sorted as the `order` setting asks. The view's own order is by suit."""
    match order:
        case "rank":
            return tuple(sorted(view.hand, key=lambda card: card.rank))
        case "trumps_last":
            return tuple(sorted(view.hand, key=lambda card: card.suit == view.trump))
    return view.hand


class Hand(Painted):
    """The widget below the table, for the viewer's cards. Set its attributes, then `repaint` it.

    In place of the cards it may show every hand of a reviewed game, a cheer for going out, or the
    "curtain": a box that hides the hand while people swap at a shared terminal.
    """

    PAPER = "room"

    position: Position | None = None
    cards: Cards = ()  # In the order in which they are shown.
    draft: Draft | None = None
    cursor: Card | None = None
    lifting_key = ""  # The key that lifts the curtain.

    @property
    def rows(self) -> Sequence[Cards]:
        """The rows that the cursor moves along: one if the cards fit in it, and otherwise two."""
        inside_margins = Size(self.outer_size.width - 2, SMALL.height)
        fits_one_row = fan(len(self.cards), inside_margins) is not None
        if fits_one_row:
            return [self.cards]
        half = (len(self.cards) + 1) // 2
        return [self.cards[:half], self.cards[half:]]

    def paint(self, canvas: Canvas) -> None:
        position = self.position
        if not position:
            return
        if position.open_hands and not self.draft:
            draw_open_hands(canvas, position)
        elif position.curtain is not None:
            self._paint_curtain(canvas, position.labels[position.curtain].signed)
        elif self.cards:
            self._paint_cards(canvas, position)
        else:
            draw_near_props(canvas, bottom=canvas.height - 1, cards_width=0)
            game_goes_on = position.view.loser is None
            if position.you in position.view.out and game_goes_on:
                _draw_cheer(canvas, position.you)

    def _paint_cards(self, canvas: Canvas, position: Position) -> None:
        """Draw each row of the hand, and make its cards clickable."""
        rows = self.rows
        marks = self._marks(position)
        row_size = Size(canvas.width, canvas.height // len(rows))
        has_letters = self.draft and row_size.height >= _LOWEST_FULL_ROW
        for index, row in enumerate(rows):
            # Each card is picked by a letter. The second row's letters go on from the first's.
            cards_above = index * len(rows[0])
            letters = LETTERS[cards_above:] if has_letters else ""
            marked_cards = tuple((card, marks[card]) for card in row)
            cursor = self.cursor if self.cursor in row else None
            picture = _fan_picture(
                row_size, canvas.colours, marked_cards, position.view.trump, letters, cursor
            )
            top = index * row_size.height
            canvas.stamp(0, top, picture)
            for region, card in picture.spots:
                canvas.spot(region.translate((0, top)), card)

    def _marks(self, position: Position) -> dict[Card, Mark]:
        """The state in which each card is shown."""
        picked: Container[Card] = ()
        unplayable: Container[Card] = ()
        if self.draft:
            picked = self.draft.cards
            unplayable = self.draft.unplayable
        elif position.better:
            picked = position.better.cards
        pointed = (self.cursor, self.pointed)
        return {
            card: Mark(
                picked=card in picked,
                faded=card in unplayable and card not in picked,
                pointed=card in pointed,
            )
            for card in self.cards
        }

    def _paint_curtain(self, canvas: Canvas, name: str) -> None:
        """Draw the box that hides a hand until its holder is alone at the screen."""
        text = _("{name}, it is your turn. When nobody else is looking, press {key} or click here.")
        text = text.format(name=name, key=self.lifting_key)
        x = (canvas.width - _CURTAIN.width) // 2
        y = (canvas.height - _CURTAIN.height) // 2
        curtain = Region(x, y, *_CURTAIN)
        canvas.box(curtain, ink=canvas.colours.accent)
        canvas.spot(curtain, "screen.go_on")
        lines = wrapped(text, _CURTAIN.width - 2 * _CURTAIN_MARGIN)
        for row, line in enumerate(lines, y + 2):
            canvas.centre(row, line, style="bold")


def _draw_cheer(canvas: Canvas, seat: int) -> None:
    """Cheer in large letters for a player who is out while the game goes on."""
    if not canvas.colours.pictures:
        return
    lines = lettering(_("Escaped!"))
    for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
        canvas.centre(y, line, canvas.colours.seats[seat], "bold")


@lru_cache(8)
def _fan_picture(
    room: Size,
    colours: Colours,
    marked_cards: tuple[tuple[Card, Mark], ...],
    trump: Suit | None,
    letters: str,
    cursor: Card | None,
) -> Canvas:
    """A picture of one row of the hand. On its last line are the `letters` that pick the cards.

    If the `room` is low, that line covers the bottoms of the cards. At a place of the tour, the
    scenery's props are drawn on both sides of the row.
    """
    canvas = Canvas(room, colours, colours.room)
    first_place, step = _fan_place(room, len(marked_cards), has_letters=bool(letters))
    if room.height > SMALL.height:  # A lower row would show only the feet of the props.
        draw_near_props(canvas, bottom=room.height - 1, cards_width=room.width - 2 * first_place.x)
    draw_fan(canvas, first_place, step, dict(marked_cards), trump)
    if letters:
        # Clear the last line for the letters.
        canvas.write(0, room.height - 1, " " * room.width, paper=colours.room)
    for index, (card, mark) in enumerate(marked_cards):
        x = first_place.x + index * step
        canvas.spot(Region(x, 0, first_place.width, room.height), card)
        if letters:
            middle = x + min(step, first_place.width) // 2
            _write_letter(canvas, middle, letters[index], mark, has_cursor=card == cursor)
    return canvas


def _fan_place(room: Size, count: int, has_letters: bool) -> tuple[Region, int]:
    """Centre a row of `count` cards in the room.

    Returns the place of the first card, and the columns from each card to the next.
    """
    height = room.height
    has_line_to_spare = room.height > SMALL.height + 1
    if has_letters or has_line_to_spare:
        height -= 1  # The last line is kept for the cards' letters.
    room_for_cards = Size(room.width - 2, max(height, SMALL.height))
    size, step = fan(count, room_for_cards) or _TIGHTEST
    width = size.width + step * (count - 1)
    left = max((room.width - width) // 2, 0)
    # A picked card is raised by one line, so the line above the cards is left free if possible.
    room_to_rise = 1 if height >= _LOWEST_FULL_ROW else 0
    top = max(height - size.height, room_to_rise)
    return Region(left, top, *size), step


def _write_letter(canvas: Canvas, x: int, letter: str, mark: Mark, has_cursor: bool) -> None:
    """On the canvas's last line, write the letter that picks a card."""
    y = canvas.height - 1
    if has_cursor:
        canvas.write(x - 1, y, f"[{letter}]", canvas.colours.accent, style="reverse bold")
    elif mark.faded:
        canvas.write(x, y, letter, canvas.colours.muted)
    else:
        canvas.write(x, y, letter, canvas.colours.accent, style="bold")
