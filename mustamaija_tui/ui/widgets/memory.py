"""Card memory: what a player who forgot nothing would know."""

from collections.abc import Callable, Sequence

from mustamaija_tui.engine.cards import RANK_SIGNS, SUITS, Card
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.widgets.painted import Painted
from mustamaija_tui.ui.widgets.story import wrapped


class Memory(Painted):
    ON_PANEL = True

    def __init__(self, view: Callable[[], View], names: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._view, self._names = view, names

    def paint(self, canvas: Canvas) -> None:
        view, colours = self._view(), canvas.colours
        canvas.write(1, 0, _("Discarded"), colours.accent, style="bold")
        for y, suit in enumerate(SUITS, 1):
            x = canvas.write(1, y, SUIT_SIGNS[suit], canvas.colours.of_suit(suit), colours.face) + 1
            for rank, sign in RANK_SIGNS.items():
                gone = Card.of(rank, suit) in view.discarded
                text = sign if gone else "·".rjust(len(sign))
                x = canvas.write(x, y, text, "" if gone else colours.line) + 1
        canvas.write(1, 5, _("Known to hold"), colours.accent, style="bold")
        known = [
            f"{self._names()[seat]}: {card_list(cards)}"
            for seat, cards in enumerate(view.known)
            if cards and seat != view.seat
        ]
        lines = [line for text in known for line in wrapped(text, canvas.width - 2)]
        room = canvas.height - 6
        if len(lines) > room:
            lines[room - 1 :] = [_("{key} shows the rest.", key=self.scene.key("memory"))]
        for y, line in enumerate(lines or [_("Nothing yet.")], 6):
            canvas.prose(1, y, line, "" if lines else colours.muted)
