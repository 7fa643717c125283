"""The coach's figures: `python -m tests.benchmarks.coach [NAME...]`.

The names are `claims`, `moments`, `chances`, `accuracy` and `ratings`.
"""

import sys
from bisect import bisect
from collections import Counter, defaultdict
from itertools import islice
from math import hypot
from random import Random
from statistics import fmean, median
from time import process_time

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.chances import choice_of, weigh
from mustamaija_tui.coach.rating import FIRST_RATING, Result, ratings_through
from mustamaija_tui.training.calibration import games_of
from tests.coach.claims import check_imagined_deal, checked_pattern, pairs_of_moves

SEED = 7000
CLAIMS_CHECKED = 2000
STORIES = 100  # For each size of table.
LADDER = LEVELS[:-1]
BANDS = (1 / 3, 2 / 3)
PAIRINGS = (
    ("beginner", "strong"),
    ("casual", "casual"),
    ("strong", "strong"),
    ("strong", "beginner"),
)
GAMES_A_PAIRING = 500
SHARE_JUDGED = {2: 0.05, 4: 0.07}  # Of one player's moves, by the number of seats.
GAMES_A_PAIR = 20
NEWCOMERS, RATED_GAMES = 3, 30


def claims():
    """Check reasons under every set of house rules. The first false claim stops the run."""
    checked = (checked_pattern(*pair) for pair in pairs_of_moves(SEED))
    patterns = Counter(islice(filter(None, checked), CLAIMS_CHECKED))
    print(f"{patterns.total()} claims of {len(patterns)} kinds hold, and fail for the other move")


def moments():
    """How long a story takes to find, and how many of its faults have lines that differ."""
    for seats in (2, 4):
        seconds = []
        shown = Counter()
        for game, levels in games_of(["casual"] + ["strong"] * (seats - 1), STORIES, SEED):
            seat = levels.index("casual")
            analysis = Analysis(game)
            started = process_time()
            list(analysis.judge_all([seat]))
            seconds.append(process_time() - started)
            for point in analysis.turning_points(seat):
                if not point.grade.approved:
                    shown[_deal_that_shows(analysis, point.index)] += 1
        print(f"{seats} seats: median {median(seconds):.2f} s, most {max(seconds):.2f} s;", shown)


def _deal_that_shows(analysis, index):
    if analysis.lines[index].gain:
        return "real"
    analysis.illustrate(index)
    if not analysis.imagined[index]:
        return "none"
    check_imagined_deal(analysis, index)
    return "imagined"


def chances():
    """A player of one level at a table of another: the chance told, and how often they escaped.

    Every move is equally likely to be looked at. The same number from each game would favour short
    games, which end otherwise than long ones.
    """
    rng = Random(SEED)
    for seats, share in SHARE_JUDGED.items():
        for own, others in PAIRINGS:
            games = [_told(own, others, seats, share, rng) for _game in range(GAMES_A_PAIRING)]
            told = [pair for game in games for pair in game]
            gap = fmean(chance - escaped for chance, escaped in told)
            # The moves of one game share its end, so the games are what is independent.
            strays = (sum(chance - escaped - gap for chance, escaped in game) for game in games)
            margin = 1.96 * hypot(*strays) / len(told)
            bands = [[p for p in told if bisect(BANDS, p[0]) == band] for band in range(3)]
            print(f"{seats} seats, {own} against {others}: {_cell(told)},", end=" ")
            print(
                f"{100 * gap:+.1f} ± {100 * margin:.1f}; by thirds", *map(_cell, bands), flush=True
            )


def _told(own, others, seats, share, rng):
    told = []
    for game, levels in games_of([own] + [others] * (seats - 1), 1, rng.getrandbits(32)):
        for index, step in enumerate(game.steps):
            seat, move = step.turn.seat, step.turn.move
            if levels[seat] == own and rng.random() < share / levels.count(own):
                view, ratings = game.after(index).view(seat), list(map(rating, levels))
                chance = choice_of(move, weigh(view, [move], ratings=ratings)).chance
                told.append((chance, game.state.loser != seat))
    return told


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
    idle = sum(not mistake.best.move.cards for mistake in beginners)
    print(f"beginner's mistakes whose better move is to pass or take: {idle} of {len(beginners)}")
    print(Counter(mistake.why.theme.id for mistake in beginners))


def ratings():
    """A newcomer always plays the level that is nearest to their rating."""
    seeds = iter(range(SEED, 10 * SEED))
    for step, level in enumerate(LADDER):
        finals = []
        for _newcomer in range(NEWCOMERS):
            results, own = [], FIRST_RATING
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
    for measure in (claims, moments, chances, accuracy, ratings):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure()
