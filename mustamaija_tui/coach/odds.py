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
    # A seat has to answer the leads of the seat before it. Each point of that player's rating
    # costs it `pressure`, and `favours` has what that player's way of leading adds.
    pressure: float
    favours: dict[str, int]


_FIT = msgspec.json.decode(TABLES.read_bytes(), type=TableFit)


class Contender(NamedTuple):
    """A player at a table, as the odds see them."""

    rating: float
    style: str = ""  # `LEVEL[:TEMPERAMENT]` for a computer, and empty for a person.


def chance_of_losing(table: Sequence[Contender]) -> float:
    """The chance that the first player is left with Maija. The players are in order of play."""
    weights = [10 ** (-_strength(table, seat) / 400) for seat in range(len(table))]
    return weights[0] / sum(weights)


def _strength(table: Sequence[Contender], seat: int) -> float:
    """The strength of one seat at this table."""
    player = table[seat]
    if len(table) == 2:
        return player.rating
    strengths = _FIT.strengths[len(table)]
    if player.style == "collector":
        own: float = strengths["collector"]
    else:
        own = _on_scale(player.rating, strengths) + _FIT.habits.get(player.style, 0)
    before = table[seat - 1]
    return own - _FIT.pressure * before.rating + _FIT.favours.get(before.style, 0)


def _on_scale(points: float, strengths: dict[str, int]) -> float:
    """The strength of a player with a rating of `points`, given the levels' `strengths`.

    It is read from the straight line through the two levels that are nearest in rating.
    """
    inner_levels = ORDINARY_LEVELS[1:-1]
    place = bisect(inner_levels, points, key=rating)
    lower, upper = ORDINARY_LEVELS[place : place + 2]
    along = (points - rating(lower)) / (rating(upper) - rating(lower))
    return strengths[lower] + along * (strengths[upper] - strengths[lower])
