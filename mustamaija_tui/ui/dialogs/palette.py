"""Finding a command of the page below by its name.

Textual's own palette searches in the background, so keys and clicks race with its results. A page
has a few dozen commands at most, and here they are filtered at once.
"""

from math import inf

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.fuzzy import Matcher
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.page import Dialog, Page
from mustamaija_tui.ui.widgets.fields import Field

_ROWS = 14


class _Matches(OptionList, can_focus=False):
    def on_click(self, event: events.Click) -> None:
        """The palette handles the click, as only it knows whether the row is still the same."""
        event.prevent_default()


class Palette(Dialog[None]):
    HEADING = N_("Commands")
    DEFAULT_CSS = f"Palette OptionList {{ height: {_ROWS}; max-height: {_ROWS}; margin-top: 1; }}"
    BINDINGS = [
        Binding("enter", "run", show=False, priority=True),
        *(
            Binding(key, f"move({by})", show=False, priority=True)
            for key, by in {"up": -1, "down": 1, "pageup": -_ROWS, "pagedown": _ROWS}.items()
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        below = self.app.screen
        self._page = below if isinstance(below, Page) else None
        self._typed, self._typed_at = "", 0.0

    def content(self) -> ComposeResult:
        self._matches = _Matches()
        self._fill()
        yield Field(self._typed, _("Type a command"), id="command", max_length=40)
        yield self._matches

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._typed:
            self._typed, self._typed_at = event.value, event.time
            self._fill()

    @on(events.Click)
    def _run_clicked_row(self, event: events.Click) -> None:
        """A click that was made before the list last changed was meant for a row that is gone."""
        row = event.style.meta.get("option")
        if row in range(self._matches.option_count) and self.app.slips.pressed_at > self._typed_at:
            self._matches.highlighted = row
            self.action_run()

    def action_move(self, by: int) -> None:
        self._matches.highlighted = (self._matches.highlighted or 0) + by

    def action_run(self) -> None:
        option = self._matches.highlighted_option
        if self._page and option:
            self.close_and_do(self._page, str(option.id))

    def _fill(self) -> None:
        """The best match comes first. An id matches too, so that "quit" works in every language."""
        typed, scores = self._typed.strip().lower(), {}
        for name, command in self._page.commands.items() if self._page else ():
            label, key = command.binding.description, self.app.get_key_display(command.binding)
            score = inf if typed in ("", name) else Matcher(typed).match(label)
            if score and name != "palette":
                scores[Option(Content(f"{key:>10}  {label}"), name)] = score
        nothing = Option(Content(_("No such command here.")), disabled=True)
        self._matches.set_options(sorted(scores, key=lambda row: -scores[row]) or [nothing])
        self._matches.highlighted = 0 if scores else None
