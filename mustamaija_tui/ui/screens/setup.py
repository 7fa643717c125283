"""The custom table."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.form import FormPage
from mustamaija_tui.ui.widgets.forms import ActionButton, Field, Prose
from mustamaija_tui.ui.widgets.table_form import TableForm


class SetupScreen(FormPage):
    BINDINGS = bind("start")
    HEADING = N_("Custom table")
    FOOTER = "back start"

    def fields(self) -> ComposeResult:
        settings = self.mustamaija.settings
        players = (Player(settings.name), Player("", "casual"), Player("", "casual"))
        yield TableForm(settings.last_table or TableSetup(players, default_rules(len(players))))
        with Horizontal(classes="line"):
            yield Prose(lambda: _("Deal number"))
            yield Field("", lambda: _("random"), id="deal", max_length=19, restrict="[0-9]*")
        with Horizontal(classes="buttons"):
            yield ActionButton("start")

    def on_input_submitted(self) -> None:
        self.focus_next()

    def action_start(self) -> None:
        app, setup = self.mustamaija, self.query_one(TableForm).setup
        typed = self.query_one("#deal", Field).value
        app.change_settings(last_table=setup)
        app.play(new_game(setup.players, setup.rules, int(typed) if typed else None, setup.target))
