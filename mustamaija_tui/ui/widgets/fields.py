"""The lines of a form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from textual import on
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Select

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


class Choice(Select[T], inherit_bindings=False):
    """Left and right turn through the values, which leaves up and down to the form."""

    BINDINGS = [
        Binding("enter,space", "show_overlay", show=False),
        Binding("left", "turn(-1)", show=False),
        Binding("right", "turn(1)", show=False),
    ]

    @dataclass
    class Picked(Message):
        """Unlike `Changed`, it tells only what the player did."""

        id: str
        value: Any

    def __init__(self, names: Mapping[T, str], value: T, *, id: str) -> None:
        options = [(Content(name), each) for each, name in names.items()]
        super().__init__(
            options, value=value, allow_blank=False, type_to_search=False, id=id, compact=True
        )
        self._values, self._told = list(names), value

    def show(self, value: T) -> None:
        self.value = self._told = value

    @on(Select.Changed)
    def _tell_if_picked(self, event: Select.Changed) -> None:
        event.stop()
        if self.value != self._told:
            self._told = self._values[self._index]
            self.post_message(self.Picked(str(self.id), self._told))

    def action_turn(self, by: int) -> None:
        self.value = self._values[(self._index + by) % len(self._values)]

    @property
    def _index(self) -> int:
        return next(index for index, value in enumerate(self._values) if value == self.value)


def translated(names: Mapping[T, str]) -> dict[T, str]:
    return {value: _(name) for value, name in names.items()}
