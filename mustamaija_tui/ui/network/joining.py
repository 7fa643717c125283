"""Joining a table from the menu."""

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal

from mustamaija_tui.net.guest.joining import join_table
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.network.lobby import Lobby
from mustamaija_tui.ui.screens.form import FormPage
from mustamaija_tui.ui.widgets.forms import ActionButton, Field, Prose


class JoinScreen(FormPage):
    """It opens with the last table filled in, so that coming back takes one key or click."""

    HEADING = N_("Join a network game")

    _connecting = False

    def fields(self) -> ComposeResult:
        last = latest_ticket()
        address, name = (last.address, last.name) if last else ("", self.mustamaija.settings.name)
        yield Prose(lambda: _("Type or paste the address or link that the host gave you."))
        yield Field(printable(address), lambda: _("address/invitation"), id="address")
        with Horizontal(classes="line"):
            yield Prose(lambda: _("Your name"))
            yield Field(printable(name), lambda: _("Player"), id="name", max_length=LONGEST_SHOWN)
        with Horizontal(classes="buttons"):
            yield ActionButton("join", lambda: _("Take a seat"))
            yield ActionButton("watch", lambda: _("Just watch"))

    def on_input_submitted(self) -> None:
        self.action_join()

    def action_join(self, watch: bool = False) -> None:
        self.say(_("Connecting…"))
        if not self._connecting:
            self._connecting = True
            self._connect(watch)

    def action_watch(self) -> None:
        self.action_join(watch=True)

    @work
    async def _connect(self, watch: bool) -> None:
        address, name = (field.value for field in self.query(Field))
        try:
            guest = await join_table(address, name, watch)
        except Refusal as refusal:
            self.say(str(refusal))
        else:
            self.mustamaija.open(Lobby(guest))
        finally:
            self._connecting = False
