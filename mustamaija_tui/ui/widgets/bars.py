"""The lines around every screen. Each command in them shows its key and can be clicked."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas, fitted, width_of
from mustamaija_tui.ui.card_art import CROWN
from mustamaija_tui.ui.widgets.painted import Painted

SMALLEST = Size(80, 24)
_USUAL_LINES = 2


class Item(NamedTuple):
    command: str
    key: str
    label: str
    ready: bool


def measure(items: Sequence[Item]) -> int:
    return sum(width_of(item.key + item.label) + 3 for item in items)


class CommandBar(Painted):
    def items(self, commands: str) -> list[Item]:
        scene = self.scene
        offered = filter(scene.offers, commands.split())
        return [Item(id, scene.key(id), scene.label(id), scene.ready(id)) for id in offered]

    def draw_commands(self, canvas: Canvas, x: int, y: int, items: Sequence[Item]) -> None:
        """Where room is short, the gaps narrow, and then the keys are left to the help."""
        excess = measure(items) - (canvas.width - x)
        gap = " " if excess <= 0 else ""
        for command, key, label, ready in items:
            key = f" {key}" if excess <= len(items) else " "
            style = "reverse" if self.points_at(command) else ""
            key_ink = canvas.colours.accent if ready else canvas.colours.muted
            end = canvas.write(x, y, key, key_ink, style=f"{style} bold" if ready else style)
            ink = canvas.colours.text if ready else canvas.colours.muted
            end = canvas.write(end, y, f" {label}{gap}", ink, style=style)
            canvas.spot(Region(x, y, end - x, 1), command)
            x = end


class TitleBar(CommandBar):
    ON_PANEL = True

    def paint(self, canvas: Canvas) -> None:
        commands = self.items(self.scene.CORNER)
        corner = canvas.width - measure(commands)
        heading = self.scene.heading
        title = f" {CROWN} Mustamaija  "
        if width_of(title + heading) > corner:
            title = f" {CROWN} "
        x = canvas.write(0, 0, title, canvas.colours.accent, style="bold")
        canvas.write(x, 0, fitted(heading, corner - x))
        self.draw_commands(canvas, max(corner, 0), 0, commands)


class Footer(CommandBar):
    ON_PANEL = True

    def paint(self, canvas: Canvas) -> None:
        self.draw_commands(canvas, 0, 0, self.items(self.scene.FOOTER))


class NoteLine(Painted):
    """Shows what the screen last said, and grows to hold a long message."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def repaint(self) -> None:
        super().repaint()
        if max(len(self._lines(self.size.width)), self.size.height) > _USUAL_LINES:
            self.refresh(layout=True)

    def paint(self, canvas: Canvas) -> None:
        lines = self._lines(canvas.width)[: canvas.height]
        for y, line in enumerate(lines, canvas.height - len(lines)):
            canvas.centre(y, line, canvas.colours.alert, "bold")

    def _lines(self, width: int) -> list[str]:
        return wrap(self.scene.note, max(width - 2, 10))


class TooSmall(CommandBar):
    """Covers the screen while the terminal is too small for it."""

    def fit(self, size: Size) -> None:
        self.display = size.width < SMALLEST.width or size.height < SMALLEST.height

    def paint(self, canvas: Canvas) -> None:
        message = _(
            "The terminal is {now}. Mustamaija needs at least {least}.",
            now=f"{canvas.width}x{canvas.height}",
            least=f"{SMALLEST.width}x{SMALLEST.height}",
        )
        lines = wrap(message, max(canvas.width, 1))
        top = max((canvas.height - len(lines) - 2) // 2, 0)
        for y, line in enumerate(lines, top):
            canvas.centre(y, line)
        leave = self.items("quit")
        x = max((canvas.width - measure(leave)) // 2, 0)
        self.draw_commands(canvas, x, min(top + len(lines) + 1, canvas.height - 1), leave)
