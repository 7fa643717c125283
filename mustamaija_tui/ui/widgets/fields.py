"""The lines of a form, and the widget that draws a whole `Form` with them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from mustamaija_tui.app.forms import Form, Line
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.widgets.controls import Prose

T = TypeVar("T")

_DIGITS = "[0-9]*"
_NO_CONTROL_CHARACTERS = r"[^\x00-\x1f\x7f-\x9f]*"
_LEFT_ARROW_WIDTH = 3  # The columns at the left of a choice in which a click turns it back.


class FormLine(HorizontalGroup):
    """A label, and the fields beside it."""

    def __init__(self, label: str, *fields: Widget, classes: str = "") -> None:
        super().__init__(Prose(label), *fields, classes=classes)


class Field(Input):
    """A one-line text input.

    Its first value may come from a file and hold anything, so a shortened, printable copy is shown.
    """

    def __init__(
        self,
        value: str,
        placeholder: str,
        *,
        id: str,
        max_length: int = 200,
        restrict: str = _NO_CONTROL_CHARACTERS,
    ) -> None:
        self._longest = max_length
        self._given = value
        self._first_shown = printable(value[:max_length], max_length)
        super().__init__(self._first_shown, placeholder, id=id, restrict=restrict, compact=True)
        self.cursor_blink = False  # Blinking would use the CPU while the game only waits.

    def show(self, value: str) -> None:
        """Replace the value, without reporting that as typing."""
        self._given = value
        self._first_shown = printable(value[: self._longest], self._longest)
        with self.prevent(Input.Changed):
            self.value = self._first_shown

    def validate_value(self, value: str) -> str:
        """Cut the value to length. Input's own limit would silently drop a long paste whole."""
        return value[: self._longest]

    def validate_placeholder(self, placeholder: str) -> str:
        return printable(placeholder)

    @on(Input.Changed)
    def _report_unedited_value_as_given(self, event: Input.Changed) -> None:
        """If the player has not edited the text, report the original value instead of the text.

        The field shows a shortened, printable copy of the original. That copy must not get stored.
        """
        if event.value == self._first_shown:
            event.value = self._given


class Choice(Widget, Generic[T], can_focus=True):
    """A field for choosing one of several values, by stepping through them with keys or clicks.

    `names` has the text to show for each value. Textual's `Select` is not used: it is six widgets,
    and a form of them took five times as long to open.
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
        self._names = names
        self.value = value

    def show(self, value: T, names: Mapping[T, str] | None = None) -> None:
        """Show a value, and from now on offer these `names`, if any are given."""
        self.value = value
        if names:
            self._names = names
        self.refresh()

    def render(self) -> Content:
        name = self._names[self.value].center(self.size.width - len("◂  ▸"))
        return Content(f"◂ {name} ▸")

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < _LEFT_ARROW_WIDTH else 1)

    def action_turn(self, by: int) -> None:
        """Step to the next value (`by` is 1) or the previous one (-1), wrapping round."""
        values = list(self._names)
        index = (values.index(self.value) + by) % len(values)
        self.show(values[index])
        self.post_message(self.Picked(str(self.id), self.value))


class FormView(VerticalGroup):
    """The lines of a form. The form keeps the values, so this can be composed anew at any time."""

    @dataclass
    class Edited(Message):
        remark: str  # What the form has to say about the new value, if anything.

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form

    def compose(self) -> ComposeResult:
        """Make a row for each line of the form. A line placed "beside" joins the previous row."""
        rows: list[FormLine] = []
        for line in self._form.lines():
            if line.place == "beside":
                rows[-1].compose_add_child(_widget(line).add_class("beside"))
            else:
                rows.append(FormLine(line.label, _widget(line), classes=line.place))
                rows[-1].display = line.offered
        yield from rows

    @on(Choice.Picked)
    def _picked(self, event: Choice.Picked) -> None:
        event.stop()
        self._change(event.id, event.value)

    @on(Field.Changed)
    def _typed(self, event: Field.Changed) -> None:
        event.stop()
        id = str(event.input.id)
        if event.input.restrict == _DIGITS:
            self._change(id, int(event.value) if event.value else None)
        else:
            self._change(id, event.value)

    def _change(self, id: str, value: object) -> None:
        """Set one value of the form, and refresh every line, since one value can change others."""
        was_a_choice = isinstance(self.query_one(f"#{id}"), Choice)
        self._form.change(id, value)
        for line in self._form.lines():
            widget = self.query_one(f"#{line.id}")
            widget.query_ancestor(FormLine).display = line.offered
            if isinstance(widget, Choice):
                widget.show(line.value, line.choices)
            elif isinstance(widget, Field):
                widget.placeholder = line.blank
                if was_a_choice:  # Picking a person fills in the name beside the choice.
                    widget.show(line.text)
            if line.id == id:
                self.post_message(self.Edited(line.remarks.get(value, "")))


def _widget(line: Line) -> Widget:
    """Make the widget in which a line's value is chosen or typed."""
    if line.choices:
        return Choice(line.choices, line.value, id=line.id)
    if line.numbers:
        digits = len(str(line.numbers[-1]))
        return Field(line.text, line.blank, id=line.id, max_length=digits, restrict=_DIGITS)
    return Field(line.text, line.blank, id=line.id, max_length=LONGEST_SHOWN)
