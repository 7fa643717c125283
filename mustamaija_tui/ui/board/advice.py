"""The coach's hints, or a verdict, laid over a corner of the board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted


class Advice(NamedTuple):
    """`moves` are each a move's standing and the move. A click runs the screen's `suggest`."""

    text: str
    moves: Sequence[tuple[str, str]] = ()
    chosen: int = 0
    keys: str = ""

    @property
    def indent(self) -> int:
        """Room for the pointer and the widest standing."""
        return 3 + max((width_of(standing) for standing, _move in self.moves), default=0)


class AdviceCard(Painted):
    PAPER = "panel"

    _advice: Advice | None = None

    def show(self, advice: Advice | None) -> None:
        if advice != self._advice:
            self._advice, self.display = advice, advice is not None
            self.repaint()
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._lines(width))) + 1

    def paint(self, canvas: Canvas) -> None:
        if not (advice := self._advice):
            return
        colours, marked = canvas.colours, None
        for y, (number, line) in enumerate(self._lines(canvas.width)):
            if number is None:
                canvas.prose(1, y, line)
                continue
            chosen = number == advice.chosen
            ink, style = (colours.accent, "bold") if chosen else (colours.muted, "")
            if number != marked:
                canvas.write(1, y, f"{'▸' * chosen:2}{advice.moves[number][0]}", ink, "", style)
            canvas.prose(1 + advice.indent, y, line, ink, style)
            canvas.spot(Region(0, y, canvas.width, 1), f"screen.suggest({number})")
            marked = number
        canvas.write(0, canvas.height - 1, "─" * canvas.width, colours.accent)
        if advice.keys:
            keys = f" {advice.keys} "
            canvas.write(canvas.width - width_of(keys) - 1, canvas.height - 1, keys, colours.accent)

    def _lines(self, width: int) -> Iterator[tuple[int | None, str]]:
        if advice := self._advice:
            for number, (_standing, move) in enumerate(advice.moves):
                yield from ((number, line) for line in wrapped(move, width - advice.indent - 2))
            yield from ((None, line) for line in wrapped(advice.text, width - 2))
