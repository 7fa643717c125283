"""The lines around every screen. Each command in them shows its key and can be clicked."""

from collections.abc import Sequence
from textwrap import wrap

from textual.geometry import Region, Size

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas, fitted, width_of
from mustamaija_tui.ui.card_art import CROWN
from mustamaija_tui.ui.widgets.painted import Painted

SMALLEST = Size(80, 24)


class CommandBar(Painted):
    def offered(self, commands: str) -> list[str]:
        return [command for command in commands.split() if self.scene.offers(command)]

    def measure(self, commands: Sequence[str]) -> int:
        scene = self.scene
        return sum(width_of(scene.key(name) + scene.label(name)) + 3 for name in commands)

    def draw_commands(self, canvas: Canvas, x: int, y: int, commands: Sequence[str]) -> None:
        """Where room is short, the gaps narrow, and then the keys are left to the help."""
        excess = self.measure(commands) - (canvas.width - x)
        gap = " " if excess <= 0 else ""
        for command in commands:
            ready = self.scene.ready(command)
            key = f" {self.scene.key(command)}" if excess <= len(commands) else " "
            style = "reverse" if self.points_at(command) else ""
            key_ink = canvas.colours.accent if ready else canvas.colours.muted
            end = canvas.write(x, y, key, key_ink, style=f"{style} bold" if ready else style)
            label = f" {self.scene.label(command)}{gap}"
            end = canvas.write(end, y, label, "" if ready else canvas.colours.muted, style=style)
            canvas.spot(Region(x, y, end - x, 1), command)
            x = end


class TitleBar(CommandBar):
    ON_PANEL = True

    def paint(self, canvas: Canvas) -> None:
        commands = self.offered(self.scene.CORNER)
        corner = canvas.width - self.measure(commands)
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
        self.draw_commands(canvas, 0, 0, self.offered(self.scene.FOOTER))


class NoteLine(Painted):
    """Shows what the screen last said."""

    def paint(self, canvas: Canvas) -> None:
        lines = wrap(self.scene.note, max(canvas.width - 2, 10))[: canvas.height]
        for y, line in enumerate(lines, canvas.height - len(lines)):
            canvas.centre(y, line, canvas.colours.alert, "bold")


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
        x = max((canvas.width - self.measure(["quit"])) // 2, 0)
        self.draw_commands(canvas, x, min(top + len(lines) + 1, canvas.height - 1), ["quit"])
