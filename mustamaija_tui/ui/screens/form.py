"""A page of fields, moved through with the arrows."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.scene import Page
from mustamaija_tui.ui.widgets.bars import NoteLine


class FormPage(Page):
    """Subclasses yield their `fields`."""

    BINDINGS = [
        *bind("back"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]
    FOOTER = "back"

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        with Container(classes="form"), Vertical():
            yield from self.fields()
        yield NoteLine()

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ Tab", _("Move")), ("← →", _("Change")), ("Enter", _("Choose"))]
