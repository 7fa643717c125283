"""A rating for each name, on the scale of the levels' own: 400 points are odds of ten to one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from mustamaija_tui.bots import levels
from mustamaija_tui.storage.outcome import Outcome
from mustamaija_tui.storage.record import LADDER

FIRST_LEVEL = "learner"  # A newcomer starts at its rating.
FIRST_DOUBT = 300
DRIFT = 10  # The doubt that each game adds, so that a rating follows a player who improves.
LUCK = 400 / log(10) / 2**0.5
GAMES_COUNTED = 300  # Older ones would move a rating by less than a point or two.


class Result(NamedTuple):
    """One person's rated game, as duels: against the level left with Maija, or else all of them.

    Among equals that evens out, at a table of any size.
    """

    escaped: bool
    levels: tuple[str, ...]


def result_of(game: Outcome, seat: int) -> Result | None:
    """None unless the game is rated for this person."""
    if game.assisted or game.ladder != LADDER or game.loser is None:
        return None
    rivals = game.seats if game.loser == seat else [game.seats[game.loser]]
    rated = tuple(rival.kind for rival in rivals if rival.kind in levels.LEVELS)
    return Result(game.loser != seat, rated) if rated else None


def results_by_name(games: Iterable[Outcome]) -> dict[str, list[Result]]:
    results: defaultdict[str, list[Result]] = defaultdict(list)
    for game in games:
        for seat in game.people:
            if result := result_of(game, seat):
                results[game.seats[seat].name].append(result)
    return dict(results)


def ratings_through(results: Sequence[Result]) -> list[int]:
    """The rating before the latest games, and after each of them."""
    model = BradleyTerryFull(beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)
    player = model.rating(levels.rating(FIRST_LEVEL), FIRST_DOUBT)
    ratings = [round(player.mu)]
    for escaped, rivals in results[-GAMES_COUNTED:]:
        for rival in rivals:
            level = model.rating(levels.rating(rival), 0)
            [player], _level = model.rate(
                [[player], [level]], ranks=[int(not escaped), int(escaped)]
            )
        ratings.append(round(player.mu))
    return ratings
