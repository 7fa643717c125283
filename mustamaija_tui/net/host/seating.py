"""Who gets which seat, and under what name."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, count

from mustamaija_tui.net.names import clean_name
from mustamaija_tui.net.protocol import Declined
from mustamaija_tui.storage.hosted_tables import Holder, HostedTable
from mustamaija_tui.storage.record import Player, with_default_names
from mustamaija_tui.text.players import LONGEST_SHOWN


def seat_of(hosted: HostedTable, token: str) -> int | None:
    return next((seat for seat, held in hosted.holders.items() if held.token == token), None)


def players_of(hosted: HostedTable) -> tuple[Player, ...]:
    """A guest's own name goes before the one that the host gave the seat."""
    names = {seat: held.name for seat, held in hosted.holders.items()}
    return with_default_names(
        [
            replace(player, name=names.get(seat) or clean_name(player.name))
            for seat, player in enumerate(hosted.players)
        ]
    )


def open_seat(hosted: HostedTable, name: str) -> int | None:
    """In the lobby: the seat that bears this name, or else one that is meant for anybody."""
    name, players = clean_name(name), hosted.players
    free = (seat for seat, it in enumerate(players) if it.human and seat not in hosted.holders)

    def drawbacks(seat: int) -> tuple[bool, bool]:
        meant_for = players[seat].name.casefold()
        return meant_for != name.casefold(), bool(meant_for)

    return min(free, key=drawbacks, default=None)


def name_seat(hosted: HostedTable, seat: int, token: str, name: str) -> None:
    """A namesake gets a number: the seat's, unless that name is taken too."""
    name = clean_name(name)
    taken = {player.name for other, player in enumerate(players_of(hosted)) if other != seat}
    numbered = (f"{name[: LONGEST_SHOWN - 3]} {n}" for n in count(seat + 1))
    hosted.holders[seat] = Holder(token, next(n for n in chain([name], numbered) if n not in taken))


def claimed_seat(name: str, away: Mapping[int, str]) -> int:
    """At a full table: which of the seats that stand empty a newcomer of this name asks for."""
    name = clean_name(name).casefold()
    seats = [seat for seat, holder in away.items() if name in ("", holder.casefold())]
    if len(seats) != 1:
        raise Declined("table_full")
    return seats[0]
