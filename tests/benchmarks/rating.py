"""Whether a rating is true at any table: `python -m tests.benchmarks.rating [RUNS]`.

A level plays 150 rated games in a person's seat, against the characters that a person would meet.
Its rating, averaged over the runs, should be the level's own. `collector` has no such rating at a
larger table, so it is compared with the rating that would lose there as often as it is expected to.
"""

import sys
from statistics import fmean, stdev

from mustamaija_tui.bots.levels import level, rating
from mustamaija_tui.coach.odds import Contender, chance_of_losing
from mustamaija_tui.coach.rating import POSSIBLE_RATINGS, Result, ratings_through
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.players import characters
from tests.benchmarks.company import games_between

GAMES = 150
# The level in the person's seat, and then the others in order of play.
TABLES = """
playful beginner
casual strong
skilled learner
expert collector
collector expert
playful casual learner
learner skilled playful
strong expert casual
expert strong expert
beginner playful beginner playful
casual learner casual skilled
skilled beginner strong collector
collector strong expert skilled
beginner strong strong strong strong
learner playful casual beginner skilled
strong casual skilled casual skilled
playful learner beginner casual playful skilled
casual collector collector collector collector collector
skilled casual learner strong beginner casual
expert strong skilled expert collector strong
"""


def styles_of(levels):
    """The levels as a table plays them: with their characters' temperaments, except in a duel."""
    if len(levels) == 1:
        return tuple(levels)
    cast = characters([Player("", name) for name in levels])
    return tuple(
        f"{each.level}:{each.temperament}" if each.temperament else each.level for each in cast
    )


def true_rating(own, levels):
    if own != "collector":
        return rating(own)
    rivals = list(map(Contender, map(rating, levels), styles_of(levels)))
    losing = chance_of_losing([Contender(rating(own), own), *rivals])
    return min(
        POSSIBLE_RATINGS,
        key=lambda points: abs(chance_of_losing([Contender(points), *rivals]) - losing),
    )


def results_of(own, levels, count):
    rivals = styles_of(levels)
    bots = [level(*style.split(":")) for style in (own, *rivals)]
    return [Result(game.state.loser != seat, rivals) for game, seat in games_between(bots, count)]


def main(runs):
    for table in TABLES.strip().splitlines():
        own, *levels = table.split()
        results = results_of(own, levels, runs * GAMES)
        finals = [ratings_through(results[run::runs])[-1] for run in range(runs)]
        off = fmean(finals) - true_rating(own, levels)
        print(f"{off:+5.0f} ± {stdev(finals) / runs**0.5:3.0f}  {table}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
