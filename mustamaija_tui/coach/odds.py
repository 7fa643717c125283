"""Who is likely to be left with Maija, given the players' ratings.

Each seat has a strength, and a seat that is 400 points stronger is left with her a tenth as often.
In a duel the strength is the rating. At a larger table it is what training/tables.py has measured.
"""

from bisect import bisect
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from mustamaija_tui.bots.levels import LEVELS, rating

TABLES = Path(__file__).with_name("tables.json")
# The collector's way of winning works only in a duel, so it is not on the scale at a larger table.
ORDINARY_LEVELS = tuple(name for name in LEVELS if name != "collector")


class TableFit(msgspec.Struct, frozen=True):
    """What decides the games at tables of three to six, in points of strength."""

    strengths: dict[int, dict[str, int]]  # Each level's, by the number of seats.
    habits: dict[str, int]  # What a temperament adds to that, by `LEVEL:TEMPERAMENT`.
    # A seat has to answer the leads of the player before it. Its strength falls by `pressure` for
    # each point of that player's rating, and rises by the entry in `favours` for their style.
    pressure: float
    favours: dict[str, int]


_FIT = msgspec.json.decode(TABLES.read_bytes(), type=TableFit)


class Contender(NamedTuple):
    """A player at a table, as the odds see them."""

    rating: float
    style: str = ""  # `LEVEL[:TEMPERAMENT]` for a computer, and empty for a person.


def chance_of_losing(table: Sequence[Contender]) -> float:
    """The chance that the first player is left with Maija. The players are in order of play."""
    # As in Elo ratings, 400 more points of strength make a loss ten times less likely.
    weights = [10 ** (-_strength(table, seat) / 400) for seat in range(len(table))]
    return weights[0] / sum(weights)


def _strength(table: Sequence[Contender], seat: int) -> float:
    """The strength of one seat at this table, in points like those of a rating.

    In a duel it is the player's rating. At a larger table it also depends on the player's
    temperament, and on who sits before them.
    """
    player = table[seat]
    if len(table) == 2:
        return player.rating
    strengths = _FIT.strengths[len(table)]
    if player.style == "collector":  # Its rating holds only in a duel, so it has its own entry.
        own: float = strengths["collector"]
    else:
        own = _interpolated_strength(player.rating, strengths) + _FIT.habits.get(player.style, 0)
    leader = table[seat - 1]  # The player whose leads this seat has to answer.
    return own - _FIT.pressure * leader.rating + _FIT.favours.get(leader.style, 0)


def _interpolated_strength(points: float, strengths: dict[str, int]) -> float:
    """The strength of a player with a rating of `points`, given the levels' `strengths`.

    It is read from the straight line through the two levels that are nearest in rating.
    """
    # The search leaves out both ends, so a rating beyond either end gets the two outermost levels.
    inner_levels = ORDINARY_LEVELS[1:-1]
    index = bisect(inner_levels, points, key=rating)
    lower, upper = ORDINARY_LEVELS[index : index + 2]
    fraction = (points - rating(lower)) / (rating(upper) - rating(lower))
    return strengths[lower] + fraction * (strengths[upper] - strengths[lower])
