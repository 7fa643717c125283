"""Hosting from the menu: reopening a table, or setting up a new one."""

from functools import partial
from typing import Any

from msgspec import structs
from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content

from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.net.address import DEFAULT_PORT
from mustamaija_tui.net.host.opening import TWO_PEOPLE, new_table, seat_host
from mustamaija_tui.net.host.reach import EVERY_NETWORK, THIS_MACHINE
from mustamaija_tui.net.host.seated_host import open_and_sit
from mustamaija_tui.net.host.seating import players_of
from mustamaija_tui.storage.hosted_tables import KEPT_TABLES, TableFile, saved_tables
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN, player_names
from mustamaija_tui.text.rules import rules_name
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.network.host_lobby import HostLobby
from mustamaija_tui.ui.screens.form import FormPage
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose, ShortList, columns
from mustamaija_tui.ui.widgets.fields import Choice, Field, FormLine, translated
from mustamaija_tui.ui.widgets.table_form import TableForm
from mustamaija_tui.web.server import WebServer

_REACH = {EVERY_NETWORK: N_("this machine's networks"), THIS_MACHINE: N_("only this machine")}
_ALLOWED = {False: N_("not allowed"), True: N_("allowed")}
_SCREEN = {False: N_("is my seat"), True: N_("is the table for all to see")}
_PORTS = range(65536)
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "allows_undo": (N_("Undoing moves"), _ALLOWED),
    "allows_hints": (N_("Hints"), _ALLOWED),
    "web": (N_("Guests in a browser"), _ALLOWED),
    "bind": (N_("Reachable from"), _REACH),
}


class HostScreen(FormPage[None]):
    def __init__(self) -> None:
        super().__init__()
        self._setup = TableSetup(TWO_PEOPLE, default_rules(len(TWO_PEOPLE)))
        self._chosen = {
            "allows_undo": False,
            "allows_hints": False,
            "web": True,
            "bind": EVERY_NETWORK,
        }
        self._watch = False
        self._typed = {"name": printable(self.app.settings.name, LONGEST_SHOWN), "port": ""}
        saved, skipped = saved_tables()
        self._saved = [file for file in saved if file.record or len(file.hosted.holders) > 1]
        del self._saved[KEPT_TABLES:]
        self.note = " ".join(skipped[:1])
        self._opening = False

    @property
    def heading(self) -> str:
        return _("Host a network game")

    def fields(self) -> ComposeResult:
        if self._saved:
            yield Prose(_("Reopen a table"), "heading")
            yield ShortList(*map(_row, self._saved), id="saved")
            yield Prose(_("Or open a new one"), "heading apart")
        name = Field(self._typed["name"], _("Player"), id="name", max_length=LONGEST_SHOWN)
        yield FormLine(_("Your name"), name)
        for option, (label, names) in _CHOICES.items():
            yield FormLine(_(label), Choice(translated(names), self._chosen[option], id=option))
        yield FormLine(_("This screen"), Choice(translated(_SCREEN), self._watch, id="watch"))
        port = Field(
            self._typed["port"], str(DEFAULT_PORT), id="port", max_length=5, restrict="[0-9]*"
        )
        yield FormLine(_("Port"), port)
        yield Prose(self._summary(), "muted apart", id="summary")
        with HorizontalGroup(classes="buttons"):
            yield ActionButton(_("Seats and rules"), "seats")
            yield ActionButton(_("Open the table"), "open")

    def on_choice_picked(self, event: Choice.Picked) -> None:
        if event.id != "watch":
            self._chosen[event.id] = event.value
            return
        self._watch = event.value
        if self._watch:  # Everyone will need a phone.
            self._chosen["web"] = True
            self.query_one("#web", Choice).show(True)

    def on_input_changed(self, event: Field.Changed) -> None:
        self._typed[str(event.input.id)] = event.value

    def on_option_list_option_selected(self, event: ShortList.OptionSelected) -> None:
        self.attempt(partial(self._open, self._saved[event.option_index]))

    def action_seats(self) -> None:
        self.app.push_screen(SeatsScreen(self._setup), self._change_setup)

    def action_open(self) -> None:
        self.attempt(lambda: self._open(self._new_table()))

    def _new_table(self) -> TableFile:
        hosted = new_table(self._setup.players, self._setup.rules)
        hosted = structs.replace(hosted, target=self._setup.target, **self._chosen)
        if not self._watch:
            seat_host(hosted, self._typed["name"])
        return TableFile(hosted)

    def _open(self, file: TableFile) -> None:
        """A reopened table keeps its port, where its guests look for it, unless one is typed."""
        port = int(self._typed["port"] or file.hosted.port)
        if port not in _PORTS:
            raise Refusal(_("A port is a number up to {n}.", n=_PORTS[-1]))
        if not self._opening:
            self._opening, file.hosted.port = True, port
            app = self.app
            self._listen(WebServer(file, lambda: PAUSES[app.settings.speed]))

    @work
    async def _listen(self, server: WebServer) -> None:
        try:
            self.app.open_instead(HostLobby(await open_and_sit(server, self._watch), server))
        except Refusal as refusal:
            self._opening = False
            self.say(str(refusal))

    def _change_setup(self, setup: TableSetup | None) -> None:
        self._setup = setup or self._setup
        self.query_one("#summary", Prose).update(self._summary())

    def _summary(self) -> str:
        people = sum(player.human for player in self._setup.players)
        return _(
            "People: {people}. Computer players: {computers}. Rules: {rules}.",
            people=people,
            computers=len(self._setup.players) - people,
            rules=rules_name(self._setup.rules),
        )


def _row(file: TableFile) -> Content:
    names = ", ".join(player_names(players_of(file.hosted)))
    started = file.record and file.record.started
    when = f"{started.astimezone():%Y-%m-%d %H:%M}" if started else _("Lobby")
    return columns((names, when), (44, 16))


class SeatsScreen(FormPage[TableSetup]):
    def __init__(self, setup: TableSetup) -> None:
        super().__init__()
        self._setup = setup

    @property
    def heading(self) -> str:
        return _("Seats and rules")

    def fields(self) -> ComposeResult:
        yield TableForm(self._setup, named=False)
        yield HorizontalGroup(ActionButton(_("Done"), "back"), classes="buttons")

    def on_table_form_changed(self, event: TableForm.Changed) -> None:
        self._setup = event.setup
        self.say(event.remark)

    def action_back(self) -> None:
        self.dismiss(self._setup)
