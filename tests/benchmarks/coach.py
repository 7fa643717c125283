"""The coach's figures: `python -m tests.benchmarks.coach [chances] [accuracy] [ratings]`."""

import sys
from bisect import bisect
from collections import Counter, defaultdict
from random import Random
from statistics import fmean

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.rating import FIRST_LEVEL, Result, ratings_through
from mustamaija_tui.training.calibration import games_of

SEED = 7000
LADDER = LEVELS[:-1]
BANDS = (0.2, 0.4, 0.6, 0.8)
EQUALS = ("casual", "strong", "expert")
GAMES_OF_EQUALS = {2: 200, 4: 60}
SHARE_JUDGED = 0.06
GAMES_A_PAIR = 20
NEWCOMERS, RATED_GAMES = 3, 30


def chances():
    rng = Random(SEED)
    for seats, count in GAMES_OF_EQUALS.items():
        told = defaultdict(list)
        for seed, level in enumerate(EQUALS, SEED):
            for game, _levels in games_of([level] * seats, count, seed):
                analysis = Analysis(game)
                for index in range(len(game.steps)):
                    if rng.random() < SHARE_JUDGED:
                        judged = analysis.judge(index)
                        told[level].append((judged.chance, game.state.loser != judged.seat))
        told["all"] = [pair for level in EQUALS for pair in told[level]]
        for level, pairs in told.items():
            bands = [[p for p in pairs if bisect(BANDS, p[0]) == band] for band in range(5)]
            print(
                f"{seats} seats, {level}: mean {_cell(pairs)}; bands",
                *map(_cell, bands),
                flush=True,
            )


def _cell(pairs):
    """The mean chance, the share that escaped, and the number of moves."""
    if not pairs:
        return "-"
    told, escaped = (fmean(column) for column in zip(*pairs, strict=True))
    return f"{told:.1%}/{escaped:.1%} ({len(pairs)})"


def accuracy():
    scores, ordered, beginners = defaultdict(list), [], []
    for weaker, stronger in zip(LADDER, LADDER[3:], strict=False):
        pair = []
        for game, seated in games_of([weaker, stronger], GAMES_A_PAIR, SEED):
            analysis = Analysis(game)
            judged = list(analysis.judge_all())
            for seat, level in enumerate(seated):
                scores[level].append(analysis.accuracy(seat))
            pair.append(scores[stronger][-1] > scores[weaker][-1])
            beginners += [j for j in judged if j.mistake and seated[j.seat] == "beginner"]
        print(f"{stronger} above {weaker}: {sum(pair)} of {len(pair)}", flush=True)
        ordered += pair
    print(f"in all: {fmean(ordered):.0%}")
    print(*(f"{level} {fmean(scores[level]):.0f}" for level in LADDER), sep=", ")
    idle = sum(not mistake.best.cards for mistake in beginners)
    print(f"beginner's mistakes whose better move is to pass or take: {idle} of {len(beginners)}")
    print(Counter(mistake.theme.value for mistake in beginners))


def ratings():
    """A newcomer always plays the level that is nearest to their rating."""
    seeds = iter(range(SEED, 10 * SEED))
    for step, level in enumerate(LADDER):
        finals = []
        for _newcomer in range(NEWCOMERS):
            results, own = [], rating(FIRST_LEVEL)
            for _game in range(RATED_GAMES):
                rival = min(LADDER, key=lambda name, own=own: abs(rating(name) - own))
                for game, _levels in games_of([level, rival], 1, next(seeds)):
                    results.append(Result(game.state.loser != 0, (rival,)))
                own = ratings_through(results)[-1]
            finals.append(own)
        below = rating(LADDER[step - 1]) if step else 2 * rating(level) - rating(LADDER[1])
        above = rating(LADDER[step + 1]) if level != LADDER[-1] else 2 * rating(level) - below
        within = sum(below <= final <= above for final in finals)
        print(
            f"{level} ({rating(level)}): {within} of {NEWCOMERS} within a step", finals, flush=True
        )


if __name__ == "__main__":
    for measure in (chances, accuracy, ratings):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure()
