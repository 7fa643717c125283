"""Setting up a new table to host."""

from collections.abc import Sequence

from mustamaija_tui.engine.rules import Rules, default_rules
from mustamaija_tui.net.address import DEFAULT_PORT, new_invitation
from mustamaija_tui.net.host.reach import EVERY_NETWORK
from mustamaija_tui.net.names import clean_name
from mustamaija_tui.storage.hosted_tables import Holder, HostedTable
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.tickets import new_token
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

TWO_PEOPLE = (Player(""), Player(""))


def new_table(players: Sequence[Player] = TWO_PEOPLE, rules: Rules | None = None) -> HostedTable:
    if not any(player.human for player in players):
        raise Refusal(_("A hosted table needs at least one seat for a person."))
    return HostedTable(
        invitation=new_invitation(),
        own_token=new_token(),
        bind=EVERY_NETWORK,
        port=DEFAULT_PORT,
        players=[Player(clean_name(p.name), p.kind, p.command) for p in players],
        rules=rules or default_rules(len(players)),
    )


def seat_host(hosted: HostedTable, name: str) -> None:
    """The person at the host's own screen takes the first seat that is meant for a person."""
    seat = next(seat for seat, player in enumerate(hosted.players) if player.human)
    hosted.holders[seat] = Holder(hosted.own_token, hosted.players[seat].name or clean_name(name))
