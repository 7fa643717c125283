"""Variants of Textual's text, button and list widgets.

They never read a user's text as markup, and they work well with the arrow keys.
"""

from collections.abc import Callable, Mapping, Sequence

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option


class Prose(Static):
    """Wrapped text, never read as markup."""

    def __init__(self, text: str | Content = "", classes: str = "", id: str | None = None) -> None:
        super().__init__(text, markup=False, classes=classes, id=id)


class ActionButton(Button):
    """A button whose id names an action, which the screen runs when the button is pressed."""

    BINDINGS = [Binding("space", "press", show=False)]

    def __init__(self, label: str, action: str) -> None:
        super().__init__(id=action, compact=True)
        self.active_effect_duration = 0
        self.show(label)

    def show(self, label: str) -> None:
        self.label = Content(f"[ {label} ]")
        self.refresh(layout=True)  # Without this, the button keeps its old width.


class FocusList(OptionList):
    """The base of every focusable list. It copes with getting keys before it has been laid out."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allow turning a page only once the list has a size, as Textual fails before that."""
        if action.startswith("page_"):
            return bool(self.scrollable_content_region)
        return True


class ShortList(FocusList):
    """A list among other fields. An arrow key at either end moves the focus to the next field."""

    BINDINGS = [Binding("space", "select", show=False)]

    auto_links = False

    def show(self, rows: Mapping[str, Content]) -> None:
        """Show these rows, given by their ids. The cursor keeps its row number."""
        shown = [(option.id, option.prompt) for option in self.options]
        if list(rows.items()) == shown:
            return
        cursor = self.highlighted or 0
        self.set_options(Option(row, id) for id, row in rows.items())
        self.highlighted = cursor

    def action_cursor_up(self) -> None:
        """Move up a row. From the first row, move the focus to the field above."""
        if self.highlighted:
            super().action_cursor_up()
            return
        above = self.screen.focus_previous()
        if isinstance(above, ShortList):
            above.action_last()

    def action_cursor_down(self) -> None:
        """Move down a row. From the last row, move the focus to the field below."""
        if self.highlighted != self.option_count - 1:
            super().action_cursor_down()
            return
        below = self.screen.focus_next()
        if isinstance(below, ShortList):
            below.action_first()

    def on_click(self, event: events.Click) -> None:
        """Keep a click on a link inside a row from also choosing that row."""
        if "@click" in event.style.meta:
            event.prevent_default()


class PointingList(FocusList):
    """A list in which the first click on a row only highlights it, and the second selects it."""

    def on_click(self, event: events.Click) -> None:
        row = event.style.meta.get("option")
        if row is not None and row != self.highlighted:
            event.prevent_default()
            self.highlighted = row


def columns(cells: Sequence[str], widths: Sequence[int]) -> Content:
    """One row of a list, with each cell padded or cut to its width."""
    return Content(" ").join(
        Content(cell).truncate(width, ellipsis=True, pad=True)
        for cell, width in zip(cells, widths, strict=True)
    )


class LazyRow(Visual):
    """A row of a long list. Its text is made by `words(width)` only when the row is drawn."""

    def __init__(self, words: Callable[[int], Content], height: int = 1) -> None:
        self._words = words
        self._height = height

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._height

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return self._words(width).render_strips(width, self._height, style, options)
