"""Between the table and the hand: whose turn it is, what to do, and the buttons that do it."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import fitted, width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_GAP = 3


class Button(NamedTuple):
    """A `main` button is lit, and one that is not `ready` is dim."""

    action: str
    key: str
    label: str
    main: bool = False
    ready: bool = True


class Words(NamedTuple):
    """A `note` goes before the guidance, until the next key or click."""

    title: str = ""
    buttons: Sequence[Button] = ()
    guidance: str = ""
    note: str = ""


class Prompt(Painted):
    PAPER = "room"

    words = Words()

    def show(self, words: Words) -> None:
        if words != self.words:
            self.words = words
            self.invalidate()

    def paint(self, canvas: Canvas) -> None:
        (title, buttons, guidance, note), colours = self.words, canvas.colours
        lines = wrapped(note or guidance, canvas.width - 2)
        y = max(canvas.height - 1 - len(lines), 0)
        row = sum(width_of(button.key + button.label) + 4 for button in buttons)
        title = fitted(title, canvas.width - row - 2)
        gap = min(_GAP, canvas.width - row - width_of(title) - 1) if buttons else 0
        x = (canvas.width - width_of(title) - gap - row + 1) // 2
        x = canvas.write(x, y, title, colours.accent, style="bold") + gap
        for button in buttons:
            x = self._draw_button(canvas, x, y, button) + 1
        if len(lines) >= canvas.height:
            lines = [note or guidance]
        for below, line in enumerate(lines, y + 1):
            canvas.centre(below, line, colours.alert if note else "", "bold" if note else "")

    def _draw_button(self, canvas: Canvas, x: int, y: int, button: Button) -> int:
        colours, key, label = canvas.colours, f" {button.key} ", f"{button.label} "
        style = "underline" if self.points_at(button.action) else ""
        if button.main and button.ready:
            end = canvas.write(x, y, key + label, colours.accent, style=f"reverse bold {style}")
        else:
            end = canvas.write(x, y, key, colours.accent, colours.felt, "bold")
            ink = colours.text if button.ready else colours.muted
            end = canvas.write(end, y, label, ink, colours.felt, style)
        canvas.spot(Region(x, y, end - x, 1), button.action)
        return end
