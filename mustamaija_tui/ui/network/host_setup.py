"""The forms for hosting: a new table's options and seats, or an earlier table to reopen."""

from collections.abc import Callable

from textual import on, work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from mustamaija_tui.app.table_forms import SeatsForm
from mustamaija_tui.net.host import open_table
from mustamaija_tui.net.options import HostingOptions, tables_to_reopen
from mustamaija_tui.storage.hosted_tables import TableFile
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.network.host import HostLobby
from mustamaija_tui.ui.screens.forms import FormPage
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose, ShortList, columns
from mustamaija_tui.ui.widgets.fields import FormView
from mustamaija_tui.web.server import WebServer

_SAVED_TABLE_WIDTHS = (44, 16)  # The widths of the two columns in the list of saved tables.


class HostScreen(FormPage[None]):
    """The form that opens a new network table, or reopens a saved one."""

    HEADING = N_("Host a network game")
    DEFAULT_CSS = "HostScreen #saved { max-height: 4; }"

    def __init__(self) -> None:
        super().__init__()
        self._options = HostingOptions(printable(self.app.settings.name, LONGEST_SHOWN))
        self._saved, damaged = tables_to_reopen()
        if damaged:
            self.note = damaged[0]
        self._opening = False

    def fields(self) -> ComposeResult:
        if self._saved:
            yield Prose(_("Reopen a table"), "heading")
            rows = (columns(file.summary, _SAVED_TABLE_WIDTHS) for file in self._saved)
            yield ShortList(*rows, id="saved")
            yield Prose(_("Or open a new one"), "heading apart")
        yield FormView(self._options)
        yield Prose(self._options.summary, "muted apart", id="summary")
        with HorizontalGroup(classes="buttons"):
            yield ActionButton(_("Seats and rules"), "seats")
            yield ActionButton(_("Open the table"), "open")

    @on(ShortList.OptionSelected)
    def _reopen(self, event: ShortList.OptionSelected) -> None:
        """Open the saved table that was chosen, with the form's options applied to it."""
        self._open(lambda: self._options.applied_to(self._saved[event.option_index]))

    def action_open(self) -> None:
        self._open(self._options.new_table)

    def action_seats(self) -> None:
        self.app.push_screen(SeatsScreen(self._options.setup), self._change_setup)

    @work
    async def _open(self, make_table: Callable[[], TableFile]) -> None:
        """Start hosting the table that `make_table` returns, and go to its lobby.

        A second request is ignored while the first is under way.
        """
        if self._opening:
            return
        self._opening = True
        app = self.app
        try:
            sitting = await open_table(WebServer(make_table()), app.settings, self._options.watch)
            app.open_instead(HostLobby(sitting))
        except Refusal as refusal:
            self._opening = False
            self.say(str(refusal))

    def _change_setup(self, setup: TableSetup | None) -> None:
        """Keep the seats and rules that `SeatsScreen` returned, and update their summary."""
        if setup:
            self._options.setup = setup
        self.query_one("#summary", Prose).update(self._options.summary)


class SeatsScreen(FormPage[TableSetup]):
    """The form for a network table's seats and rules. Going back returns them."""

    HEADING = N_("Seats and rules")

    def __init__(self, setup: TableSetup) -> None:
        super().__init__()
        self._form = SeatsForm(setup, named=False)

    def fields(self) -> ComposeResult:
        yield FormView(self._form)
        yield HorizontalGroup(ActionButton(_("Done"), "back"), classes="buttons")

    def action_back(self) -> None:
        self.dismiss(self._form.setup)
