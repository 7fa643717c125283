"""A rating for each person, on the scale of the levels' own: 400 points are odds of ten to one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from mustamaija_tui.storage.outcome import Outcome
from mustamaija_tui.storage.record import LADDER, person_key

# The levels' ratings in each edition of the ladder. A game counts against the opponents as they
# were when it was played, so an edition that has been released is never changed.
LEVEL_RATINGS = {
    2: {
        "playful": 680,
        "beginner": 810,
        "learner": 940,
        "casual": 1000,
        "skilled": 1110,
        "strong": 1230,
        "expert": 1340,
        "master": 1460,
        "collector": 1740,
    },
}
FIRST_RATING = 940
FIRST_DOUBT = 300
DRIFT = 10  # The doubt that each game adds, so that a rating follows a player who improves.
LUCK = 400 / log(10) / 2**0.5
GAMES_COUNTED = 300  # Older ones would move a rating by less than a point or two.
PROVISIONAL_BELOW = 10  # Rated games.


class Result(NamedTuple):
    """One person's rated game, as duels: against the level left with Maija, or else all of them.

    Among equals that evens out, at a table of any size.
    """

    escaped: bool
    levels: tuple[str, ...]
    ladder: int = LADDER


def result_of(game: Outcome, seat: int) -> Result | None:
    """None unless the game is rated for this person."""
    if not game.counts_for_rating or game.loser is None:
        return None
    rivals = game.seats if game.loser == seat else [game.seats[game.loser]]
    levels = tuple(each.kind for each in rivals if each.kind in LEVEL_RATINGS.get(game.ladder, ()))
    return Result(game.loser != seat, levels, game.ladder) if levels else None


def results_by_person(games: Iterable[Outcome]) -> dict[str, list[Result]]:
    """Each person's results, oldest first, by `person_key`.

    Before games had ids, "Aino" and "aino" had a rating each. Mixing their games would give a
    rating that neither had, so of those old games only the most used spelling's are counted.
    """
    rated = [
        (game.seats[seat].name, game.game_id, result)
        for game in games
        for seat in game.people
        if (result := result_of(game, seat))
    ]
    old_names = Counter(name for name, game_id, _result in rated if not game_id)
    most_used = {person_key(name): name for name in sorted(old_names, key=old_names.__getitem__)}
    results: defaultdict[str, list[Result]] = defaultdict(list)
    for name, game_id, result in rated:
        if game_id or name == most_used[person_key(name)]:
            results[person_key(name)].append(result)
    return dict(results)


def ratings_through(results: Sequence[Result]) -> list[int]:
    """The rating before the latest games, and after each of them."""
    model = BradleyTerryFull(beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)
    player = model.rating(FIRST_RATING, FIRST_DOUBT)
    ratings = [round(player.mu)]
    for escaped, rivals, ladder in results[-GAMES_COUNTED:]:
        for rival in rivals:
            level = model.rating(LEVEL_RATINGS[ladder][rival], 0)
            [player], _level = model.rate(
                [[player], [level]], ranks=[int(not escaped), int(escaped)]
            )
        ratings.append(round(player.mu))
    return ratings
