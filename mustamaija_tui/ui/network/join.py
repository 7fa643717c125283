"""The form for joining a table."""

from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from mustamaija_tui.net.joining import join
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN, shown_name
from mustamaija_tui.ui.network.lobby import LobbyScreen
from mustamaija_tui.ui.screens.forms import FormPage
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose
from mustamaija_tui.ui.widgets.fields import Field, FormLine


class JoinScreen(FormPage[None]):
    """A form for a table's address and the player's name.

    The last table's address is filled in, so that Enter alone rejoins it.
    """

    HEADING = N_("Join a network game")

    def __init__(self) -> None:
        super().__init__()
        last = latest_ticket()
        self._typed = {"address": "", "name": self.app.settings.name}
        # The name last used as a guest may belong to someone else who shares this machine.
        # So it is offered on a button, and is never filled in.
        self._guest_name = last.guest_name if last and not self.app.settings.name else ""
        if last:
            self._typed["address"] = last.address
        self._connecting = False

    def fields(self) -> ComposeResult:
        yield Prose(_("Type or paste the address that the host gave you."))
        yield Field(self._typed["address"], _("address/invitation"), id="address")
        name = Field(self._typed["name"], _("Player"), id="name", max_length=LONGEST_SHOWN)
        yield FormLine(_("Your name"), name)
        with HorizontalGroup(classes="buttons"):
            yield ActionButton(_("Take a seat"), "join")
            yield ActionButton(_("Just watch"), "watch")
        if self._guest_name:
            label = _("Return as {name}", name=shown_name(self._guest_name))
            with HorizontalGroup(classes="buttons"):
                yield ActionButton(label, "return_as_guest")

    def on_input_changed(self, event: Field.Changed) -> None:
        self._typed[str(event.input.id)] = event.value

    def on_input_submitted(self, event: Field.Submitted) -> None:
        """Join when Enter is pressed in a field, instead of moving to the next field."""
        event.prevent_default()
        self.action_join()

    def action_join(self, watch: bool = False) -> None:
        self.say(_("Connecting…"))
        if not self._connecting:
            self._connecting = True
            self._connect(watch)

    def action_return_as_guest(self) -> None:
        """Join under the name that was last used at a table from this machine."""
        self._typed["name"] = self._guest_name
        self.query_one("#name", Field).value = self._guest_name
        self.action_join()

    def action_watch(self) -> None:
        self.action_join(watch=True)

    @work
    async def _connect(self, watch: bool) -> None:
        """Join the table as a player or, with `watch`, as a spectator, and open its lobby."""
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
