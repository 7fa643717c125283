"""Processor time for a move and for a review: `python -m tests.benchmarks.thinking`."""

from statistics import fmean
from time import process_time

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.casual import casual
from mustamaija_tui.bots.levels import LEVELS, level
from mustamaija_tui.coach.review import review
from mustamaija_tui.engine.rules import PRESETS

ARENA = Arena(("timed", "casual"), PRESETS["duel"], seed=2000)
GAMES = 10


def seconds_by_move(bot):
    seconds = []

    def timed(view, rng):
        began = process_time()
        move = bot(view, rng)
        seconds.append(process_time() - began)
        return move

    for number in range(GAMES):
        ARENA.play(number, [timed, casual])
    return seconds


if __name__ == "__main__":
    for name in LEVELS:
        seconds = seconds_by_move(level(name))
        print(f"{name}: {1000 * fmean(seconds):.2f} ms a move, at most {1000 * max(seconds):.1f}")
    game = ARENA.deal(0).play_all(ARENA.play(0, [casual, casual]).moves)
    began = process_time()
    moves = len(list(review(game, [0])))
    print(f"review: {process_time() - began:.1f} s for one player's {moves} moves")
