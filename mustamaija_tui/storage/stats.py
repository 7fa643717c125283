"""Statistics, derived from the stored games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from mustamaija_tui.storage.outcome import WEAKEST_FIRST, Seat
from mustamaija_tui.storage.outcome_cache import Progress, outcomes

RECENT_GAMES = 30


@dataclass(frozen=True, slots=True)
class Row:
    """One person's games against one level at one size of table.

    `streak` is the current run of escapes, or of losses when negative. `recent` holds the latest
    results, oldest first, True for an escape.
    """

    name: str
    opponent: str
    seats: int
    assisted: bool
    games: int
    losses: int
    streak: int
    best_streak: int
    recent: tuple[bool, ...]


@dataclass(frozen=True, slots=True)
class Statistics:
    """`games` counts the finished ones. `skipped` has a message for each damaged file."""

    games: int
    rows: tuple[Row, ...]
    skipped: tuple[str, ...]


def statistics(progress: Progress | None = None) -> Statistics:
    """`progress(done, total)` is called after each file that the cache did not know."""
    games, skipped = outcomes(progress)
    results: defaultdict[Seat, list[bool]] = defaultdict(list)
    for game in games:
        for seat, escaped in game.escapes:
            results[seat].append(escaped)
    rows = tuple(_row(seat, results[seat]) for seat in sorted(results, key=_order))
    return Statistics(sum(game.finished for game in games), rows, tuple(skipped))


def _order(seat: Seat) -> tuple[object, ...]:
    strength = WEAKEST_FIRST.index(seat.opponent)
    return seat.name.casefold(), seat.name, seat.assisted, seat.seats, strength


def _row(seat: Seat, results: Sequence[bool]) -> Row:
    runs = [len(list(run)) * (1 if escaped else -1) for escaped, run in groupby(results)]
    return Row(
        name=seat.name,
        opponent=seat.opponent,
        seats=seat.seats,
        assisted=seat.assisted,
        games=len(results),
        losses=results.count(False),
        streak=runs[-1],
        best_streak=max(0, *runs),
        recent=tuple(results[-RECENT_GAMES:]),
    )
