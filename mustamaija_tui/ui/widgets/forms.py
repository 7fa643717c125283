"""Text, buttons and fields whose words follow the language."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Button, Input

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas, Spot, fitted
from mustamaija_tui.ui.widgets.painted import Painted, Restyled

T = TypeVar("T")

LABEL_WIDTH = 24


class Prose(Restyled):
    """Wrapped text, never read as markup."""

    def __init__(self, text: Callable[[], str | Content], classes: str = "") -> None:
        super().__init__(classes=classes)
        self._text = text

    def render(self) -> Content:
        text = self._text()
        return text if isinstance(text, Content) else Content(text)


class ActionButton(Button, Restyled):
    """Runs an action of the screen. With no `label`, the action is a command and has its own."""

    BINDINGS = [Binding("space", "press", show=False)]

    def __init__(self, action: str, label: Callable[[], str] | None = None) -> None:
        super().__init__(" ", id=action, compact=True)
        self.active_effect_duration = 0
        self._words = label or (lambda: self.scene.label(action))

    def on_mount(self) -> None:
        self.restyle()

    async def on_button_pressed(self) -> None:
        # Button's own `action` would go to whichever screen is on top by now.
        await self.app.run_action(str(self.id), self.scene)

    def restyle(self) -> None:
        self.display = self.scene.offers(str(self.id))
        self.label = Content(f"[ {self._words()} ]")
        super().restyle()


class Field(Input, Restyled):
    def __init__(
        self,
        value: str,
        placeholder: Callable[[], str],
        *,
        id: str | None = None,
        max_length: int = 200,
        restrict: str = r"[^\x00-\x1f\x7f-\x9f]*",
    ) -> None:
        super().__init__(value, id=id, max_length=max_length, restrict=restrict, compact=True)
        self.cursor_blink = False  # Waiting costs no CPU.
        self._placeholder = placeholder

    def on_mount(self) -> None:
        self.restyle()

    def restyle(self) -> None:
        self.placeholder = self._placeholder()


class Choice(Painted, Generic[T], can_focus=True):
    """One line: a label and a value that arrows, Space or a click turn through its options.

    `options` maps each value to its untranslated name. The value itself lives with the owner.
    """

    BINDINGS = [
        Binding("left", "turn(-1)", show=False),
        Binding("right,space,enter", "turn(1)", show=False),
    ]

    def __init__(
        self,
        label: Callable[[], str],
        options: Mapping[T, str],
        value: Callable[[], T],
        change: Callable[[T], None],
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._label, self._options, self._value, self._change = label, options, value, change

    def paint(self, canvas: Canvas) -> None:
        focused, accent = self.has_focus, canvas.colours.accent
        canvas.write(0, 0, fitted(self._label(), LABEL_WIDTH - 1), accent if focused else "")
        width = canvas.width - LABEL_WIDTH - 4
        value = fitted(_(self._options[self._value()]), width).center(width)
        ink, style = (accent, "reverse bold") if focused else ("", "bold")
        canvas.write(LABEL_WIDTH, 0, f"◂ {value} ▸", ink, canvas.colours.panel, style)
        canvas.spot(Region(0, 0, canvas.width, 1), "turn(1)")
        canvas.spot(Region(LABEL_WIDTH - 1, 0, 4, 1), "turn(-1)")

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.restyle()

    async def clicked(self, spot: Spot, event: events.Click) -> None:
        await self.run_action(spot.action)

    def action_turn(self, by: int) -> None:
        values = list(self._options)
        self._change(values[(values.index(self._value()) + by) % len(values)])
        self.repaint()
