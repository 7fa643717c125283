"""The widgets round a screen's content: title bar, footer, note line and "too small" cover."""

from collections.abc import Sequence

from textual.binding import ActiveBinding, Binding
from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.widgets.controls import Prose

SMALLEST = Size(80, 24)


def clickable(text: str | Content, action: str) -> Content:
    """The text, made to run an action when it is clicked."""
    return Content.assemble(text).stylize(Style.from_meta({"@click": action}))


def _command(key: str, label: str, action: str) -> Content:
    """A key and its label, which run the action when they are clicked."""
    return clickable(Content.assemble(" ", (key, "bold $accent"), f" {label} "), action)


class TitleBar(Widget):
    """The top line: the heading, and in the right corner a few commands such as help."""

    auto_links = False  # Textual's link style would replace our colours, and repaint on hover.
    _heading = ""
    _corner = Content()

    def show(self, heading: str, commands: Sequence[Binding]) -> None:
        corner = Content("").join(
            _command(self.app.get_key_display(each), each.description, f"screen.{each.action}")
            for each in commands
        )
        if (heading, corner.plain) != (self._heading, self._corner.plain):
            self._heading = heading
            self._corner = corner
            self.refresh()

    def render(self) -> Content:
        room = max(self.size.width - self._corner.cell_length, 1)
        title = Content.assemble((" ♛ Mustamaija  ", "bold $accent"), self._heading)
        if title.cell_length > room:  # Drop the game's name to make room for the heading.
            title = Content.assemble((" ♛ ", "bold $accent"), self._heading)
        return title.truncate(room, ellipsis=True, pad=True) + self._corner


class CommandBar(Widget):
    """The footer. Textual's own makes new widgets at each change, which delays the next key."""

    auto_links = False
    _line = Content()

    def show(self, commands: Sequence[ActiveBinding]) -> None:
        line = Content("").join(self._entry(each.binding, each.enabled) for each in commands)
        if not line.is_same(self._line):
            self._line = line
            self.refresh()

    def render(self) -> Content:
        return self._line

    def _entry(self, binding: Binding, ready: bool) -> Content:
        """One command, dimmed unless it is `ready`. A click on it presses its key."""
        key = self.app.get_key_display(binding)
        action = f"app.simulate_key({binding.key!r})"
        entry = _command(key, binding.description, action)
        return entry if ready else entry.stylize("not bold italic $muted")


class NoteLine(Prose):
    """A line for the screen's latest message to the player."""


class TooSmall(Widget):
    """Covers the screen while the terminal is too small for it."""

    auto_links = False

    def __init__(self, quit_key: str, terminal: Size) -> None:
        super().__init__()
        self._quit_key = quit_key
        self.fit(terminal)

    def fit(self, terminal: Size) -> None:
        """Show or hide the cover, for a terminal of this size."""
        self.display = terminal.width < SMALLEST.width or terminal.height < SMALLEST.height

    def render(self) -> Content:
        message = _(
            "The terminal is {now}. Mustamaija needs at least {least}.",
            now=f"{self.size.width}x{self.size.height}",
            least=f"{SMALLEST.width}x{SMALLEST.height}",
        )
        return Content.assemble(message, "\n\n", _command(self._quit_key, _("Quit"), "app.quit"))
