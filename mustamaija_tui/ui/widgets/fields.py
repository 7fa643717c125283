"""The lines of a form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.widgets.controls import Prose

T = TypeVar("T")


class FormLine(HorizontalGroup):
    def __init__(self, label: str, *fields: Widget, classes: str = "") -> None:
        super().__init__(Prose(label), *fields, classes=classes)


class Field(Input):
    def __init__(
        self,
        value: str,
        placeholder: str,
        *,
        id: str,
        max_length: int = 200,
        restrict: str = r"[^\x00-\x1f\x7f-\x9f]*",
    ) -> None:
        self._longest = max_length
        super().__init__(value, placeholder, id=id, restrict=restrict, compact=True)
        self.cursor_blink = False  # Waiting costs no CPU.

    def validate_value(self, value: str) -> str:
        """Input's own limit would drop a long paste whole, in silence."""
        return value[: self._longest]


class Choice(Widget, Generic[T], can_focus=True):
    """A value that the arrows, Space or a click turn through its `names`.

    Textual's `Select` is six widgets, and a form of them took five times as long to open.
    """

    BINDINGS = [
        Binding("left", "turn(-1)", show=False),
        Binding("right,space,enter", "turn(1)", show=False),
    ]

    @dataclass
    class Picked(Message):
        id: str
        value: Any

    def __init__(self, names: Mapping[T, str], value: T, *, id: str) -> None:
        super().__init__(id=id)
        self._names, self.value = names, value

    def show(self, value: T) -> None:
        if value != self.value:
            self.value = value
            self.refresh()

    def render(self) -> Content:
        return Content(f"◂ {self._names[self.value].center(self.size.width - 4)} ▸")

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < 3 else 1)

    def action_turn(self, by: int) -> None:
        values = list(self._names)
        self.show(values[(values.index(self.value) + by) % len(values)])
        self.post_message(self.Picked(str(self.id), self.value))


def translated(names: Mapping[T, str]) -> dict[T, str]:
    return {value: _(name) for value, name in names.items()}
