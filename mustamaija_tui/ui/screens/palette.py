"""The command palette: any command of the screen below, found by typing its name."""

from textual.app import ComposeResult
from textual.binding import Binding

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.screens.scene import Dialog, Scene
from mustamaija_tui.ui.widgets.forms import Field
from mustamaija_tui.ui.widgets.rows import Column, Rows


class CommandRows(Rows, can_focus=False):
    ON_PANEL = True


class Palette(Dialog):
    BINDINGS = [Binding("up", "step(-1)", show=False), Binding("down", "step(1)", show=False)]
    HEADING = N_("Commands")

    def __init__(self, about: Scene) -> None:
        super().__init__()
        self._about = about
        self._found = self._all = [name for name in about.commands if name != "palette"]
        self._rows = CommandRows(
            [Column(), Column(8, accent=True)],
            lambda: len(self._found),
            lambda row: (about.label(self._found[row]), about.key(self._found[row])),
            one_click=True,
            empty=lambda: _("No such command here."),
        )

    def content(self) -> ComposeResult:
        yield Field("", lambda: _("Type a command"))
        yield self._rows

    def on_input_changed(self, event: Field.Changed) -> None:
        # Ids match too, so that "quit" works in every language.
        typed, label = event.value.strip().casefold(), self._about.label
        self._found = [name for name in self._all if typed in f"{label(name).casefold()} {name}"]
        self._rows.move_to(0)

    def on_input_submitted(self) -> None:
        self._rows.action_choose()

    def action_step(self, by: int) -> None:
        self._rows.action_step(by)

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if self.is_active and event.index < len(self._found):
            self.dismiss()
            self.app.call_later(self.app.run_action, self._found[event.index], self._about)
