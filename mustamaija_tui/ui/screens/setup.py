"""The custom table."""

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.form import FormPage
from mustamaija_tui.ui.widgets.fields import Field, FormLine
from mustamaija_tui.ui.widgets.table_form import TableForm


class SetupScreen(FormPage[None]):
    BINDINGS = bind("start", footer=True)

    def __init__(self) -> None:
        super().__init__()
        settings = self.app.settings
        players = (Player(settings.name), *[Player("", settings.opponent)] * 2)
        self._setup = settings.last_table or TableSetup(players, default_rules(len(players)))
        self._deal = ""

    @property
    def heading(self) -> str:
        return _("Custom table")

    def fields(self) -> ComposeResult:
        yield TableForm(self._setup)
        deal = Field(self._deal, _("random"), id="deal", max_length=19, restrict="[0-9]*")
        yield FormLine(_("Deal number"), deal)
        yield HorizontalGroup(self.button("start"), classes="buttons")

    @on(TableForm.Changed)
    def _keep_setup(self, event: TableForm.Changed) -> None:
        self._setup = event.setup
        self.say(event.remark)

    @on(Field.Changed, "#deal")
    def _keep_deal(self, event: Field.Changed) -> None:
        self._deal = event.value

    def action_start(self) -> None:
        setup, number = self._setup, int(self._deal) if self._deal else None
        self.app.change_settings(last_table=setup)
        self.app.play(new_game(setup.players, setup.rules, number, setup.target))
