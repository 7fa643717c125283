"""The command palette: any command of the screen below, found by typing its name."""

from textual import events
from textual.app import ComposeResult

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.screens.scene import Dialog, Scene
from mustamaija_tui.ui.widgets.forms import Prose
from mustamaija_tui.ui.widgets.rows import Column, Rows

_LONGEST = 30


class CommandRows(Rows, can_focus=False):
    ON_PANEL = True


class Palette(Dialog):
    """It reads the keys itself: an `Input` would miss those typed before it has the focus."""

    HEADING = N_("Commands")

    def __init__(self, about: Scene) -> None:
        super().__init__()
        self._about, self._typed = about, ""
        self._found = self._all = [name for name in about.commands if name != "palette"]
        self._rows = CommandRows(
            [Column(), Column(10, accent=True)],
            lambda: len(self._found),
            lambda row: (about.label(self._found[row]), about.key(self._found[row])),
            one_click=True,
            empty=lambda: _("No such command here."),
        )

    def content(self) -> ComposeResult:
        yield Prose(lambda: f"{_('Type a command')}: {self._typed}_")
        yield self._rows

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            self._rows.action_choose()
        elif event.key in ("up", "down"):
            self._rows.action_step(1 if event.key == "down" else -1)
        elif event.key == "backspace":
            self._search(self._typed[:-1])
        elif event.is_printable:
            self._search(f"{self._typed}{event.character}"[:_LONGEST])

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if self.is_active and event.index < len(self._found):
            self.dismiss()
            self.app.call_later(self.app.run_action, self._found[event.index], self._about)

    def _search(self, typed: str) -> None:
        # Ids match too, so that "quit" works in every language.
        self._typed, wanted, label = typed, typed.strip().lower(), self._about.label
        self._found = [
            each for each in self._all if wanted in label(each).lower() or each.startswith(wanted)
        ]
        self._rows.move_to(0)
        self.restyle()
