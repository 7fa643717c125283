"""The options of a table that is about to be hosted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from mustamaija_tui.app.forms import Line, translated
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.net.address import DEFAULT_PORT, EVERY_NETWORK, THIS_MACHINE
from mustamaija_tui.net.host_key import new_host_key
from mustamaija_tui.net.invitation import new_page_code
from mustamaija_tui.net.seats import clean_name
from mustamaija_tui.storage.hosted_tables import Holder, HostedTable, TableFile, saved_tables
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.storage.tickets import new_token
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.rules import rules_name

TWO_PEOPLE = TableSetup((Player(""), Player("")), default_rules(2))

_PORTS = range(2**16)
_ALLOWED = {False: N_("not allowed"), True: N_("allowed")}
_REACH = {EVERY_NETWORK: N_("this machine's networks"), THIS_MACHINE: N_("only this machine")}
_SCREEN = {False: N_("is my seat"), True: N_("is the table for all to see")}


@dataclass
class HostingOptions:
    """The options for a new table, as a `Form` that a front end shows and edits.

    A host who chooses to `watch` takes no seat.
    """

    name: str = ""
    setup: TableSetup = TWO_PEOPLE
    allows_undo: bool = False
    allows_hints: bool = False
    web: bool = False
    watch: bool = False
    bind: str | None = None
    port: int | None = None

    @property
    def summary(self) -> str:
        people = sum(player.human for player in self.setup.players)
        return _(
            "People: {people}. Computer players: {computers}. Rules: {rules}.",
            people=people,
            computers=len(self.setup.players) - people,
            rules=rules_name(self.setup.rules),
        )

    def lines(self) -> Iterator[Line]:
        """The form's lines. The id of each line is the name of the field that it edits."""
        allowed = translated(_ALLOWED)
        yield Line("name", _("Your name"), self.name, blank=_("Player"))
        yield Line("allows_undo", _("Undoing moves"), self.allows_undo, allowed)
        yield Line("allows_hints", _("Hints"), self.allows_hints, allowed)
        yield Line("web", _("Guests in a browser"), self.web, allowed)
        yield Line("bind", _("Reachable from"), self.bind or EVERY_NETWORK, translated(_REACH))
        yield Line("watch", _("This screen"), self.watch, translated(_SCREEN))
        yield Line("port", _("Port"), self.port, numbers=_PORTS, blank=str(DEFAULT_PORT))

    def change(self, id: str, value: Any) -> None:
        """Set the field that is named `id`. Choosing to watch also allows browsers."""
        setattr(self, id, value)
        if id == "watch" and value:  # The host's screen shows no hand, so players use phones.
            self.web = True

    def new_table(self, seated: bool = True) -> TableFile:
        """Make a table with these options. Raises `Refusal`.

        If the host is `seated` and has not chosen to watch, they get the first seat for a person.
        """
        players = [replace(player, name=clean_name(player.name)) for player in self.setup.players]
        human_seats = [seat for seat, player in enumerate(players) if player.human]
        if not human_seats:
            raise Refusal(_("A hosted table needs at least one seat for a person."))
        key = new_host_key()
        hosted = HostedTable(
            invitation=key.invitation,
            host_key=key.pem,
            page_code=new_page_code(),
            own_token=new_token(),
            bind=EVERY_NETWORK,
            port=DEFAULT_PORT,
            players=players,
            rules=self.setup.rules,
            target=self.setup.target,
        )
        if seated and not self.watch:
            seat = human_seats[0]
            name = players[seat].name or clean_name(self.name)
            hosted.holders[seat] = Holder(hosted.own_token, name)
        return self.applied_to(TableFile(hosted))

    def applied_to(self, file: TableFile) -> TableFile:
        """Apply these options to a new or saved table, and return it.

        An address or port that was not given stays as the table has it. Undo, hints and browsers
        can be turned on here, but not off.
        """
        hosted = file.hosted
        if self.port is not None and self.port not in _PORTS:
            raise Refusal(_("A port is a number up to {n}.", n=_PORTS[-1]))
        hosted.bind = self.bind or hosted.bind
        if self.port is not None:
            hosted.port = self.port
        hosted.allows_undo |= self.allows_undo
        hosted.allows_hints |= self.allows_hints
        hosted.web |= self.web
        return file


def tables_to_reopen() -> tuple[list[TableFile], list[str]]:
    """The saved tables that someone has played at, and a message for each damaged file."""
    saved, damaged = saved_tables()
    return [file for file in saved if file.used], damaged
