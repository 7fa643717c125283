"""Statistics, derived from the stored games. An "escape" is a game that a player did not lose."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.storage.outcomes import Outcome
from mustamaija_tui.storage.people import roster

RECENT_GAMES = 30
_STRENGTH = {kind: rank for rank, kind in enumerate(("human", "exec", *LEVELS))}


@dataclass(frozen=True, slots=True)
class Row:
    """One person's games against one level at one size of table."""

    name: str
    opponent: str  # The strongest kind of player at the table.
    seats: int
    assisted: bool
    games: int
    losses: int
    streak: int  # The current run of escapes, or of losses when negative.
    best_streak: int
    recent: tuple[bool, ...]  # The latest results, oldest first. True is an escape.


def names_by_id(games: Sequence[Outcome]) -> dict[str, str]:
    """The name of each person in these games, which are oldest first.

    A guest's name is spelt as in their latest game.
    """
    people = roster()
    seated = (people.of(game.seats[seat]) for game in games for seat in game.people)
    return {person.id: person.name for person in seated}


def rows_of(games: Sequence[Outcome]) -> tuple[Row, ...]:
    """Group finished games into rows of statistics. `games` must be oldest first.

    There is a row for each person, strongest opponent and table size, with aided games apart.
    """
    results: defaultdict[tuple[str, str, int, bool], list[bool]] = defaultdict(list)
    people = roster()
    names = names_by_id(games)
    for game in games:
        opponent = max((seat.kind for seat in game.seats), key=_STRENGTH.__getitem__)
        for seat in game.people:
            name = names[people.of(game.seats[seat]).id]
            assisted = game.assisted or seat in game.stand_in_seats
            kind_of_game = name, opponent, len(game.seats), assisted
            results[kind_of_game].append(seat != game.loser)
    rows = (_row(*kind_of_game, escapes) for kind_of_game, escapes in results.items())
    return tuple(sorted(rows, key=_order))


def _order(row: Row) -> tuple[object, ...]:
    return row.name.casefold(), row.assisted, row.seats, _STRENGTH[row.opponent]


def _row(name: str, opponent: str, seats: int, assisted: bool, results: Sequence[bool]) -> Row:
    """The row for these `results`, which are oldest first and true for each escape."""
    # The length of each run of equal results: positive for escapes, and negative for losses.
    runs = [len(list(run)) * (1 if escaped else -1) for escaped, run in groupby(results)]
    return Row(
        name=name,
        opponent=opponent,
        seats=seats,
        assisted=assisted,
        games=len(results),
        losses=results.count(False),
        streak=runs[-1],
        best_streak=max(0, *runs),
        recent=tuple(results[-RECENT_GAMES:]),
    )
