"""The words round the hand: whose turn it is, what to do, the buttons, and the coach's advice."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import fitted, width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_GAP = 3


class Button(NamedTuple):
    """A `main` button is lit, and a `quiet` one has no background."""

    action: str
    key: str
    label: str
    main: bool = False
    quiet: bool = False


class Caption(NamedTuple):
    """A `note` goes before the guidance, until the next key or click."""

    title: str = ""
    buttons: Sequence[Button] = ()
    guidance: str = ""
    note: str = ""


class Prompt(Painted):
    """The title and the buttons, with the guidance below them or, on a single line, after them."""

    PAPER = "room"

    words = Caption()

    def show(self, words: Caption) -> None:
        if words != self.words:
            self.words = words
            self.invalidate()

    def paint(self, canvas: Canvas) -> None:
        (title, buttons, guidance, note), colours = self.words, canvas.colours
        text, look = (note, (colours.alert, "bold")) if note else (guidance, ("", ""))
        lines, after = (wrapped(text, canvas.width - 2), "") if canvas.height > 1 else ([], text)
        row = sum(width_of(button.key + button.label) + 4 for button in buttons) + width_of(after)
        spare = canvas.width - row - 2
        title = "" if after and width_of(title) > spare else fitted(title, spare)
        gap = min(_GAP, spare - width_of(title) + 1) if title and row else 0
        x = max((canvas.width - width_of(title) - gap - row + 1) // 2, 0)
        y = max(canvas.height - 1 - len(lines), 0)
        x = canvas.write(x, y, title, colours.accent, style="bold") + gap
        for button in buttons:
            x = self._draw_button(canvas, x, y, button) + 1
        canvas.prose(x, y, after, *look)
        for below, line in enumerate(lines if len(lines) < canvas.height else [text], y + 1):
            canvas.centre(below, line, *look)

    def _draw_button(self, canvas: Canvas, x: int, y: int, button: Button) -> int:
        colours, key, label = canvas.colours, f" {button.key} ", f"{button.label} "
        style = "underline" if self.pointed == button.action else ""
        if button.main:
            end = canvas.write(x, y, key + label, colours.accent, style=f"reverse bold {style}")
        else:
            ink, paper = (colours.muted, "") if button.quiet else (colours.text, colours.felt)
            end = canvas.write(x, y, key, colours.accent, paper, "bold")
            end = canvas.write(end, y, label, ink, paper, style)
        canvas.spot(Region(x, y, end - x, 1), button.action)
        return end


class Advice(NamedTuple):
    """`moves` are a mark and a move in words. A click on one runs the screen's `suggest`."""

    text: str
    moves: Sequence[tuple[str, str]] = ()
    chosen: int = 0


class _Piece(NamedTuple):
    text: str
    number: int | None = None  # Of the move that it is about.


class AdviceCard(Painted):
    """The coach's hints, or a verdict."""

    PAPER = "panel"

    _advice: Advice | None = None

    def show(self, advice: Advice | None) -> None:
        if advice != self._advice:
            self._advice = advice
            self.invalidate()
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        most = self.styles.max_height
        return len(self._lines(width, int(most.value) if most else container.height))

    def paint(self, canvas: Canvas) -> None:
        colours, chosen = canvas.colours, self._advice and self._advice.chosen
        for y, line in enumerate(self._lines(canvas.width, canvas.height)):
            x = 1
            for text, number in line:
                ink = (
                    "" if number is None else colours.accent if number == chosen else colours.muted
                )
                end = canvas.prose(x, y, text, ink, "bold" * (number == chosen))
                if number is not None:
                    canvas.spot(Region(x, y, end - x, 1), f"screen.suggest({number})")
                x = end + _GAP

    def _lines(self, width: int, height: int) -> list[list[_Piece]]:
        """The moves are one under another, or else side by side, or else as many as fit."""
        if not (advice := self._advice):
            return []
        moves = [
            _Piece(("▸ " if number == advice.chosen and not n else "  ") + line, number)
            for number, (mark, move) in enumerate(advice.moves)
            for n, line in enumerate(wrapped(f"{mark}: {move}", width - 4))
        ]
        text = [[_Piece(line)] for line in wrapped(advice.text, width - 2)]
        if len(moves) + len(text) <= height or not moves:
            return [[move] for move in moves] + text
        if sum(width_of(move.text) + _GAP for move in moves) <= width:
            return [moves, *text]
        onwards = [[move] for move in moves if (move.number or 0) >= advice.chosen]
        return onwards[: max(height - len(text), 1)] + text
