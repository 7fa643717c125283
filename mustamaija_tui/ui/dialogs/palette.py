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
_ROWS_MOVED = {"up": -1, "down": 1, "pageup": -_ROWS, "pagedown": _ROWS}  # By each key.


class _Matches(OptionList, can_focus=False):
    """The commands that match what has been typed."""

    def on_click(self, event: events.Click) -> None:
        """Turn off the list's own handling of clicks. `Palette._run_clicked_row` handles them."""
        event.prevent_default()


class Palette(Dialog[None]):
    """A field to type in, above the commands that match it."""

    HEADING = N_("Commands")
    DEFAULT_CSS = f"Palette OptionList {{ height: {_ROWS}; max-height: {_ROWS}; margin-top: 1; }}"
    BINDINGS = [
        Binding("enter", "run", show=False, priority=True),
        *(
            Binding(key, f"move({by})", show=False, priority=True)
            for key, by in _ROWS_MOVED.items()
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        below = self.app.screen
        self._page = below if isinstance(below, Page) else None
        self._typed = ""
        self._typed_at = 0.0

    def content(self) -> ComposeResult:
        self._matches = _Matches()
        self._fill()
        yield Field(self._typed, _("Type a command"), id="command", max_length=40)
        yield self._matches

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._typed:
            self._typed = event.value
            self._typed_at = event.time
            self._fill()

    @on(events.Click)
    def _run_clicked_row(self, event: events.Click) -> None:
        """Run the clicked command, unless the list has changed since the click was made."""
        row = event.style.meta.get("option")
        clicked_after_typing = self.app.slips.pressed_at > self._typed_at
        # The click may arrive before `on_input_changed` has refilled the list for the latest text.
        list_is_current = self.query_one(Field).value == self._typed
        if row in range(self._matches.option_count) and clicked_after_typing and list_is_current:
            self._matches.highlighted = row
            self.action_run()

    def action_move(self, by: int) -> None:
        """Move the cursor down by this many rows, or up if `by` is negative."""
        self._matches.highlighted = (self._matches.highlighted or 0) + by

    def action_run(self) -> None:
        """Close the palette, and run the highlighted command on the page below."""
        option = self._matches.highlighted_option
        if self._page and option:
            self.close_and_do(self._page, str(option.id))

    def _fill(self) -> None:
        """List the commands that match, with the cursor on the best one."""
        if rows := self._matching_rows():
            self._matches.set_options(rows)
            self._matches.highlighted = 0
        else:
            nothing = Option(Content(_("No such command here.")), disabled=True)
            self._matches.set_options([nothing])
            self._matches.highlighted = None

    def _matching_rows(self) -> list[Option]:
        """A row for each command that matches the typed text, best first.

        Typing a command's exact id ranks it first, so that "quit" works in every language. With
        nothing typed, every command matches. The palette's own command is left out.
        """
        if not self._page:
            return []
        typed = self._typed.strip().lower()
        scores: dict[Option, float] = {}
        for name, command in self._page.commands.items():
            label = command.binding.description
            score = inf if typed in ("", name) else Matcher(typed).match(label)
            if score and name != "palette":
                key = self.app.get_key_display(command.binding)
                row = Option(Content(f"{key:>10}  {label}"), name)
                scores[row] = score
        return sorted(scores, key=lambda row: scores[row], reverse=True)
