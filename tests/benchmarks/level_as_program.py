"""A level as an outside bot. With another release on PYTHONPATH, it is that release's level."""

import json
import sys
from functools import cache
from random import Random

from mustamaija_tui.api import Rules, Suit, Turn, View, level, parse_card, parse_move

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
    for line in sys.stdin:
        print(level(sys.argv[1])(view_of(json.loads(line)), Random(line)), flush=True)
