"""A level as an outside bot. With another release on PYTHONPATH, it is that release's level.

The name may also be `monte_carlo`, a rival in the benchmarks of release 1.0.0. It is unlike every
level: it plays each move out by rules of thumb, solves endings, and is free to hoard and to pass.
"""

import json
import sys
from functools import cache
from random import Random

from mustamaija_tui.api import Rules, Suit, Turn, View, level, parse_card, parse_move
from tests.benchmarks import rivals

parse_move = cache(parse_move)  # Every request repeats the whole history.


def cards(names):
    return tuple(map(parse_card, names))


def view_of(told):
    return View(
        seat=told["seat"],
        rules=Rules(**told["rules"]),
        phase=told["phase"],
        to_move=told["seat"],
        trump=told["trump"] and Suit(told["trump"]),
        turned=told["turned"] and parse_card(told["turned"]),
        hand=cards(told["hand"]),
        table=cards(told["table"]),
        hand_sizes=tuple(told["hand_sizes"]),
        stock_size=told["stock_size"],
        known=tuple(map(cards, told["known"])),
        discarded=cards(told["discarded"]),
        out=tuple(told["out"]),
        loser=None,
        history=tuple(Turn(turn["seat"], parse_move(turn["move"])) for turn in told["history"]),
    )


if __name__ == "__main__":
    bot = getattr(rivals, sys.argv[1], None) or level(sys.argv[1])
    for line in sys.stdin:
        print(bot(view_of(json.loads(line)), Random(line)), flush=True)
