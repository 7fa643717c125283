"""The menu's picture: the name of the game and a hand with Maija in it."""

from textual.geometry import Offset, Region

from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.card_art import LARGE, MEDIUM, draw_card
from mustamaija_tui.ui.widgets.painted import Painted

_LETTERS = {
    "M": ("┏┳┓", "┃┃┃", "╹ ╹"),
    "U": ("╻ ╻", "┃ ┃", "┗━┛"),
    "S": ("┏━┓", "┗━┓", "┗━┛"),
    "T": ("╺┳╸", " ┃ ", " ╹ "),
    "A": ("┏━┓", "┣━┫", "╹ ╹"),
    "I": ("╻", "┃", "╹"),
    "J": (" ┏┓", "  ┃", "┗━┛"),
}
_FAN = (
    (-2, Card.of(7, Suit.CLUBS)),
    (2, Card.of(14, Suit.HEARTS)),
    (-1, Card.of(10, Suit.DIAMONDS)),
    (1, Card.of(13, Suit.CLUBS)),
    (0, MAIJA),
)


class Banner(Painted):
    def paint(self, canvas: Canvas) -> None:
        size = LARGE if canvas.width >= 50 else MEDIUM
        top = (canvas.height - size.height - 6) // 2
        if self.scene.mustamaija.ascii_only:
            canvas.centre(top + 1, " ".join("MUSTAMAIJA"), canvas.colours.accent, "bold")
        else:
            for row in range(3):
                line = "".join(_LETTERS[letter][row] for letter in "MUSTAMAIJA")
                canvas.centre(top + row, line, canvas.colours.accent, "bold")
        canvas.centre(top + 3, _("Don't be left with the queen of spades"), canvas.colours.muted)
        middle = Offset((canvas.width - size.width) // 2, top + 6)
        for client, card in _FAN:
            corner = middle + Offset(client * (size.width - 3), abs(client) - 1)
            draw_card(canvas, Region(*corner, *size), card, None)
