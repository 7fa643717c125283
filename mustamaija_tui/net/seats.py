"""Choosing a seat and a name for someone who comes to a hosted table."""

from collections.abc import Iterable
from itertools import count

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.storage.hosted_tables import HostedTable
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.safe import printable

_ROOM_FOR_NUMBER = 3  # A space and two digits.


def clean_name(name: str) -> str:
    """A typed name, put on one line and cut short enough to show."""
    return printable(" ".join(name.split()), LONGEST_SHOWN)


def open_seat(hosted: HostedTable, name: str) -> int | None:
    """The best seat for this person before the first deal, or None if people have them all.

    A seat that bears their name is best, then one meant for anybody, then one that is meant for
    somebody else, and last a computer's.
    """

    def rank(seat: int) -> int:
        """The seat's place in the order of preference, where 0 is best."""
        player = hosted.players[seat]
        if not player.human:
            return 3
        if player.name.casefold() == name.casefold():
            return 0
        return 2 if player.name else 1

    # A built-in level gives way to a person, but an outside bot does not.
    free = [
        seat
        for seat, player in enumerate(hosted.players)
        if seat not in hosted.holders and (player.human or player.kind in LEVELS)
    ]
    return min(free, key=rank, default=None)


def distinct_name(name: str, others: Iterable[str], first_number: int) -> str:
    """The name, with a number added if one of the `others` has it too.

    Numbers are tried from `first_number` up. An empty name is returned as it is.
    """
    taken = {other.casefold() for other in others if other}
    stem = name[: LONGEST_SHOWN - _ROOM_FOR_NUMBER]
    numbers = count(first_number)
    while name.casefold() in taken:
        name = f"{stem} {next(numbers)}"
    return name
