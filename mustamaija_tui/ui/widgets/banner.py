"""The menu's picture: the name of the game and a hand with Maija in it."""

from textual.geometry import Offset, Region, Size

from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.drawing.art import lettering
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import LARGE, SMALL, draw_card
from mustamaija_tui.ui.drawing.cells import AsciiFilter
from mustamaija_tui.ui.drawing.painted import Painted

# Each card's place, counted from the middle. The cards are drawn in this order, Maija on top.
_FAN = (
    (-2, Card.of(4, Suit.CLUBS)),
    (2, Card.of(14, Suit.HEARTS)),
    (-1, Card.of(5, Suit.DIAMONDS)),
    (1, Card.of(13, Suit.CLUBS)),
    (0, MAIJA),
)
_NAME_HEIGHT = 5  # Three lines of letters, the motto and a blank line.
_TALL_ENOUGH = LARGE.height + 7  # The lines that the name takes with large cards under it.


class Banner(Painted):
    """The name and the hand. The hand lies under the name if there is room, or else beside it."""

    def paint(self, canvas: Canvas) -> None:
        if canvas.height >= _TALL_ENOUGH:
            self._draw_name(canvas, Offset(canvas.width // 2, 0))
            _draw_fan(canvas, Offset(canvas.width // 2, _NAME_HEIGHT), LARGE)
        else:  # The name goes at the bottom left, and the hand at the bottom right.
            name_top = canvas.height - _NAME_HEIGHT
            self._draw_name(canvas, Offset(canvas.width // 4 + 2, name_top))
            _draw_fan(canvas, Offset(canvas.width * 4 // 5, name_top - 1), SMALL)

    def _draw_name(self, canvas: Canvas, middle: Offset) -> None:
        """Draw the name with the motto below it. `middle` is the middle of its top line."""
        lines = lettering("Mustamaija")
        if any(isinstance(each, AsciiFilter) for each in self.app.get_line_filters()):
            # The big letters are not ASCII, so use ordinary ones with spaces between.
            lines = ["", " ".join("MUSTAMAIJA"), ""]
        for y, line in enumerate(lines, middle.y):
            canvas.write(middle.x - len(line) // 2, y, line, canvas.colours.accent, style="bold")
        motto = _("Don't be left with the queen of spades")
        canvas.write(middle.x - len(motto) // 2, middle.y + 3, motto, canvas.colours.muted)


def _draw_fan(canvas: Canvas, middle: Offset, size: Size) -> None:
    """Draw the hand in an arc. `middle` is the middle of Maija's top edge."""
    for cards_from_middle, card in _FAN:
        x = middle.x + cards_from_middle * (size.width - 1) - size.width // 2
        # The further a card is from the middle, the lower it hangs.
        droop = abs(cards_from_middle) * size.height // 8
        draw_card(canvas, Region(x, middle.y + droop, *size), card, None)
