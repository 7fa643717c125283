"""A coach's words beside the table."""

from textual.geometry import Region, Size

from mustamaija_tui.engine.cards import Cards, Suit
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import PLAIN, SMALL, draw_fan, fan
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted


class CoachPanel(Painted):
    """Painted, so that the cards in a sentence look as they do everywhere else on the table.

    The cards that are `face_up` lie under the words, if there is room for them.
    """

    PAPER = "panel"

    face_up: Cards = ()
    trump: Suit | None = None
    _words = ("", "", "")
    _warns = False

    def show(self, title: str, text: str = "", remark: str = "", warns: bool = True) -> None:
        self._words, self._warns = (title, text, remark), warns
        self.repaint()
        if self.styles.height and self.styles.height.is_auto:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width, airy=False))

    def paint(self, canvas: Canvas) -> None:
        colours = canvas.colours
        remark = colours.alert if self._warns else colours.accent
        looks = (colours.accent, "bold"), ("", ""), (remark, "bold")
        lines = self._lines(canvas.width, airy=True)
        if len(lines) + SMALL.height * bool(self.face_up) > canvas.height:
            lines = self._lines(canvas.width, airy=False)
        for y, (part, line) in enumerate(lines):
            canvas.prose(_margin(canvas.width), y, line, *looks[part])
        margin = _margin(canvas.width)
        room = canvas.size.region.shrink((len(lines), margin, 0, margin))
        if spread := fan(len(self.face_up), room.size):
            marks = dict.fromkeys(self.face_up, PLAIN)
            draw_fan(canvas, Region(*room.offset, *spread[0]), spread[1], marks, self.trump)

    def _lines(self, width: int, airy: bool) -> list[tuple[int, str]]:
        return [
            (part, line)
            for part, words in enumerate(self._words)
            if words
            for line in [""] * airy + wrapped(words, width - 2 * _margin(width))
        ]


def _margin(width: int) -> int:
    return 2 if width > 40 else 1
