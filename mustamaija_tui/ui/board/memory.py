"""Card memory: what a player who forgot nothing would know."""

from textual.geometry import Size

from mustamaija_tui.engine.cards import RANK_SIGNS, SUITS, Card
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_KNOWN_TOP = 7


class Memory(Painted):
    """`key` opens the whole of it, when there is too little room here."""

    PAPER = "panel"

    key = ""

    def __init__(self, snapshot: Snapshot | None = None) -> None:
        super().__init__()
        self.snapshot = snapshot

    @property
    def cut_short(self) -> bool:
        width, height = self.size
        return self.display and _KNOWN_TOP + len(self._known(width)) > height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return _KNOWN_TOP + len(self._known(width))

    def paint(self, canvas: Canvas) -> None:
        if not self.snapshot:
            return
        view, colours = self.snapshot.view, canvas.colours
        canvas.write(1, 0, _("Discarded"), colours.accent, style="bold")
        for y, suit in enumerate(SUITS, 1):
            x = canvas.write(1, y, SUIT_SIGNS[suit], colours.of_suit(suit), colours.face) + 1
            for rank, sign in RANK_SIGNS.items():
                gone = Card.of(rank, suit) in view.discarded
                text = sign if gone else "·".rjust(len(sign))
                x = canvas.write(x, y, text, "" if gone else colours.line) + 1
        canvas.write(1, _KNOWN_TOP - 1, _("Known to hold"), colours.accent, style="bold")
        lines, room = self._known(canvas.width), canvas.height - _KNOWN_TOP
        if len(lines) > room:
            lines[room - 1 :] = [_("{key} shows the rest.", key=self.key)]
        for y, line in enumerate(lines, _KNOWN_TOP):
            canvas.prose(1, y, line)

    def _known(self, width: int) -> list[str]:
        if not self.snapshot:
            return []
        view, labels = self.snapshot.view, self.snapshot.labels
        known = [
            f"{labels[seat].signed}: {card_list(cards)}"
            for seat, cards in enumerate(view.known)
            if cards and seat != view.seat
        ]
        return [line for text in known or [_("Nothing yet.")] for line in wrapped(text, width - 2)]
