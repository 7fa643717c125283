"""The form for joining a table."""

from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from mustamaija_tui.net.joining import join
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.ui.network.lobby import LobbyScreen
from mustamaija_tui.ui.screens.forms import FormPage
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose
from mustamaija_tui.ui.widgets.fields import Field, FormLine


class JoinScreen(FormPage[None]):
    """The address and a name. The last table is filled in, so coming back takes one key."""

    HEADING = N_("Join a network game")

    def __init__(self) -> None:
        super().__init__()
        last = latest_ticket()
        self._typed = {"address": "", "name": self.app.settings.name}
        if last:
            self._typed["address"] = last.address
            # The last ticket may be someone else's, so the person in the settings comes first.
            self._typed["name"] = self.app.settings.name or last.name
        self._connecting = False

    def fields(self) -> ComposeResult:
        yield Prose(_("Type or paste the address that the host gave you."))
        yield Field(self._typed["address"], _("address/invitation"), id="address")
        name = Field(self._typed["name"], _("Player"), id="name", max_length=LONGEST_SHOWN)
        yield FormLine(_("Your name"), name)
        with HorizontalGroup(classes="buttons"):
            yield ActionButton(_("Take a seat"), "join")
            yield ActionButton(_("Just watch"), "watch")

    def on_input_changed(self, event: Field.Changed) -> None:
        self._typed[str(event.input.id)] = event.value

    def on_input_submitted(self, event: Field.Submitted) -> None:
        event.prevent_default()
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
        try:
            sitting = await join(
                self._typed["address"],
                self._typed["name"],
                watch,
                usual_name=self.app.settings.name,
                waiting=self.say,
            )
        except Refusal as refusal:
            self.say(str(refusal))
        else:
            self.app.open_instead(LobbyScreen(sitting))
        finally:
            self._connecting = False
