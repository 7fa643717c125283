"""Choosing a seat and a name for someone who comes to a hosted table."""

from collections.abc import Sequence
from itertools import count

from mustamaija_tui.storage.hosted_tables import HostedTable
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.players import LONGEST_SHOWN

_ROOM_FOR_NUMBER = 3  # A space and two digits.


def open_seat(hosted: HostedTable, name: str) -> int | None:
    """The best free seat for this person, or None if all are taken.

    A seat that bears their name is best, then one meant for anybody, and last one that is meant
    for somebody else.
    """

    def rank(seat: int) -> int:
        meant_for = hosted.players[seat].name
        if meant_for.casefold() == name.casefold():
            return 0
        return 2 if meant_for else 1

    for_people = [seat for seat, player in enumerate(hosted.players) if player.human]
    free = [seat for seat in for_people if seat not in hosted.holders]
    return min(free, key=rank, default=None)


def distinct_name(players: Sequence[Player], name: str, seat: int) -> str:
    """The name, made unique. If another seat has the same name, a number is added to it."""
    taken = {player.name.casefold() for other, player in enumerate(players) if other != seat}
    stem = name[: LONGEST_SHOWN - _ROOM_FOR_NUMBER]
    numbers = count(seat + 1)
    while name.casefold() in taken:
        name = f"{stem} {next(numbers)}"
    return name
