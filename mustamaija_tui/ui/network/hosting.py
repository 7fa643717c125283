"""Hosting from the menu: reopening a table, or setting up a new one."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal

from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.net.address import DEFAULT_PORT
from mustamaija_tui.net.host.opening import TWO_PEOPLE, new_table, seat_host
from mustamaija_tui.net.host.reach import EVERY_NETWORK, THIS_MACHINE
from mustamaija_tui.net.host.seated_host import open_and_sit
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.net.seating import players_of
from mustamaija_tui.net.web.page import web_installed
from mustamaija_tui.storage.hosted_tables import KEPT_TABLES, TableFile, saved_tables
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN, shown_name
from mustamaija_tui.text.rules import rules_name
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.network.form_rows import FormRows
from mustamaija_tui.ui.network.host_lobby import HostLobby
from mustamaija_tui.ui.screens.form import FormPage
from mustamaija_tui.ui.widgets.forms import ActionButton, Choice, Field, Prose
from mustamaija_tui.ui.widgets.rows import Column, Rows
from mustamaija_tui.ui.widgets.table_form import TableForm

T = TypeVar("T")

_REACH = {EVERY_NETWORK: N_("this machine's networks"), THIS_MACHINE: N_("only this machine")}
_ALLOWED = {False: N_("not allowed"), True: N_("allowed")}
_PORTS = range(65536)


class HostScreen(FormPage):
    HEADING = N_("Host a network game")

    def __init__(self) -> None:
        super().__init__()
        self._setup = TableSetup(TWO_PEOPLE, default_rules(len(TWO_PEOPLE)))
        self._bind, self._web, self._undo, self._hints = (
            EVERY_NETWORK,
            web_installed(),
            False,
            False,
        )
        saved, self._skipped = saved_tables()
        self._saved = [file for file in saved if file.record or len(file.hosted.holders) > 1]
        del self._saved[KEPT_TABLES:]
        self._opening = False

    def fields(self) -> ComposeResult:
        if self._saved:
            yield Prose(lambda: _("Reopen a table"), "heading")
            columns = [Column(), Column(16)]
            yield FormRows(columns, lambda: len(self._saved), self._cells, one_click=True)
            yield Prose(lambda: _("Or open a new one"), "heading apart")
        name = printable(self.mustamaija.settings.name, LONGEST_SHOWN)
        with Horizontal(classes="line"):
            yield Prose(lambda: _("Your name"))
            yield Field(name, lambda: _("Player"), id="name", max_length=LONGEST_SHOWN)
        yield self._choice(N_("Undoing moves"), _ALLOWED, "_undo")
        yield self._choice(N_("Hints"), _ALLOWED, "_hints")
        yield self._choice(N_("Guests in a browser"), _ALLOWED, "_web")
        yield self._choice(N_("Reachable from"), _REACH, "_bind")
        with Horizontal(classes="line"):
            yield Prose(lambda: _("Port"))
            yield Field("", lambda: str(DEFAULT_PORT), id="port", max_length=5, restrict="[0-9]*")
        yield Prose(self._summary, "muted apart")
        with Horizontal(classes="buttons"):
            yield ActionButton("seats", lambda: _("Seats and rules"))
            yield ActionButton("open", lambda: _("Open the table"))

    def on_mount(self) -> None:
        self.say(" ".join(self._skipped[:1]))

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self.attempt(partial(self._open, self._saved[event.index]))

    def action_seats(self) -> None:
        self.app.push_screen(SeatsScreen(self._setup, self._change_setup))

    def action_open(self) -> None:
        self.attempt(lambda: self._open(self._new_table()))

    def _new_table(self) -> TableFile:
        hosted = new_table(self._setup.players, self._setup.rules)
        hosted.target, hosted.bind, hosted.web = self._setup.target, self._bind, self._web
        hosted.allows_undo, hosted.allows_hints = self._undo, self._hints
        seat_host(hosted, self.query_one("#name", Field).value)
        return TableFile(hosted)

    def _open(self, file: TableFile) -> None:
        """A reopened table keeps its port, where its guests look for it, unless one is typed."""
        port = int(self.query_one("#port", Field).value or file.hosted.port)
        if port not in _PORTS:
            raise Refusal(_("A port is a number up to {n}.", n=_PORTS[-1]))
        if not self._opening:
            self._opening, file.hosted.port = True, port
            app = self.mustamaija
            self._listen(Server(file, lambda: PAUSES[app.settings.speed]))

    @work
    async def _listen(self, server: Server) -> None:
        try:
            self.mustamaija.open(HostLobby(await open_and_sit(server), server))
        except Refusal as refusal:
            self._opening = False
            self.say(str(refusal))

    def _choice(self, label: str, options: dict[T, str], attribute: str) -> Choice[T]:
        value, change = partial(getattr, self, attribute), partial(setattr, self, attribute)
        return Choice(partial(_, label), options, value, change)

    def _change_setup(self, setup: TableSetup) -> None:
        self._setup = setup
        self.restyle()

    def _summary(self) -> str:
        people = sum(player.human for player in self._setup.players)
        return _(
            "People: {people}. Computer players: {computers}. Rules: {rules}.",
            people=people,
            computers=len(self._setup.players) - people,
            rules=rules_name(self._setup.rules),
        )

    def _cells(self, row: int) -> tuple[str, str]:
        file = self._saved[row]
        names = ", ".join(shown_name(player.name) for player in players_of(file.hosted))
        started = file.record and file.record.started
        return names, f"{started.astimezone():%Y-%m-%d %H:%M}" if started else _("Lobby")


class SeatsScreen(FormPage):
    HEADING = N_("Seats and rules")

    def __init__(self, setup: TableSetup, done: Callable[[TableSetup], None]) -> None:
        super().__init__()
        self._form, self._done = TableForm(setup, named=False), done

    def fields(self) -> ComposeResult:
        yield self._form
        with Horizontal(classes="buttons"):
            yield ActionButton("back", lambda: _("Done"))

    def action_back(self) -> None:
        self._done(self._form.setup)
        super().action_back()
