"""Whose turn it is, what to do now, and the buttons that do it."""

from typing import TYPE_CHECKING, cast

from textual.geometry import Region

from mustamaija_tui.ui.canvas import Canvas, fitted, width_of
from mustamaija_tui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from mustamaija_tui.ui.screens.board import BoardPage

_MAIN_BUTTONS = ("send", "autoplay")


class Status(Painted):
    """The second line guides, unless the screen has a note to show."""

    def paint(self, canvas: Canvas) -> None:
        board, colours = cast("BoardPage", self.screen), canvas.colours
        x = canvas.width
        for command in reversed(board.BUTTONS.split()):
            if board.offers(command):
                x = self._draw_button(canvas, x, command)
        canvas.write(1, 0, fitted(board.prompt, x - 2), colours.accent, style="bold")
        if board.note:
            canvas.prose(1, 1, board.note, colours.alert, "bold")
        else:
            canvas.prose(1, 1, board.guidance)

    def _draw_button(self, canvas: Canvas, right: int, command: str) -> int:
        scene, colours = self.scene, canvas.colours
        key, label = f" {scene.key(command)} ", f"{scene.label(command)} "
        x = right - 1 - width_of(key + label)
        style = "underline" if self.points_at(command) else ""
        if scene.ready(command) and command in _MAIN_BUTTONS:
            canvas.write(x, 0, key + label, colours.accent, style=f"reverse bold {style}")
        else:
            ink = colours.text if scene.ready(command) else colours.muted
            middle = canvas.write(x, 0, key, colours.accent, colours.panel, "bold")
            canvas.write(middle, 0, label, ink, colours.panel, style)
        canvas.spot(Region(x, 0, right - 1 - x, 1), command)
        return x
