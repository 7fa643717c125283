"""What the pages of fields share."""

from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalGroup
from textual.widgets import Input

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.fields import FormView
from mustamaija_tui.ui.widgets.frame import NoteLine

T = TypeVar("T")


class FormPage(Page[T]):
    """A page that is moved through with the arrows. Subclasses yield their `fields`."""

    BINDINGS = [
        *bind("back", footer=True),
        *bind("menu"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        with Container(classes="form"), VerticalGroup():
            yield from self.fields()
        yield NoteLine(self.note)

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ Tab", _("Move")), ("← →", _("Change")), ("Enter", _("Choose"))]

    @on(FormView.Edited)
    def _show_remark(self, event: FormView.Edited) -> None:
        self.say(event.remark)

    @on(Input.Submitted)
    def _on_to_the_next_field(self) -> None:
        self.focus_next()
