"""The pages that set up a table: a custom table, and the names of two people."""

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from mustamaija_tui.app.table_forms import CustomTable, TwoNames
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.screens.forms import FormPage
from mustamaija_tui.ui.widgets.controls import ActionButton
from mustamaija_tui.ui.widgets.fields import Field, FormView


class SetupScreen(FormPage[None]):
    HEADING = N_("Custom table")
    BINDINGS = bind("start", footer=True)

    def __init__(self) -> None:
        super().__init__()
        self._form = CustomTable(self.app)

    def fields(self) -> ComposeResult:
        self._rated = ActionButton(_("Start a rated game"), "start_rated")
        self._offer_rated()
        yield FormView(self._form)
        yield HorizontalGroup(self.button("start"), self._rated, classes="buttons")

    @on(FormView.Edited)
    def _offer_rated(self) -> None:
        """Show the button for a rated game only if a game with this setup may be rated."""
        self._rated.display = self._form.may_be_rated

    def action_start(self) -> None:
        self.attempt(lambda: self.app.play(self._form.start(rated=False)))

    def action_start_rated(self) -> None:
        self.attempt(lambda: self.app.play(self._form.start(rated=True)))


class TwoNamesScreen(FormPage[None]):
    HEADING = N_("Human against human")
    BINDINGS = bind("start", footer=True)

    def __init__(self) -> None:
        super().__init__()
        self._form = TwoNames(self.app.settings.name)

    def fields(self) -> ComposeResult:
        yield FormView(self._form)
        yield HorizontalGroup(self.button("start"), classes="buttons")

    @on(Field.Submitted, "#second")
    def action_start(self) -> None:
        if self.is_active:
            self.attempt(lambda: self.app.play(self._form.start()))
