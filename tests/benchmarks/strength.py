"""The first player's losses, style and time: `python -m tests.benchmarks.strength PLAYER...`.

Each game has a deal of its own. Besides a level, a player may be a recipe from `rivals`, such as
`recipe-1-safe`, or `NAME@FOLDER` for a player in a built checkout of another release.
"""

import argparse
import shlex
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from time import process_time

from mustamaija_tui.bots.arena import Z_95, Arena, Standing
from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.outside import OutsideBot
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.rules import PRESETS
from tests.benchmarks.rivals import Recipe


def bot_named(name, programs):
    if "@" not in name:
        return Recipe.named(name) if name.startswith("recipe") else level(name)
    name, folder = name.split("@")
    program = Path(__file__).with_name("level_as_program.py")
    command = shlex.join(["env", f"PYTHONPATH={folder}", sys.executable, str(program), name])
    return programs.enter_context(closing(OutsideBot(command)))


def with_interval(values):
    """The median, and its 95% interval."""
    ordered, reach = sorted(values), Z_95 * len(values) ** 0.5
    places = (min(len(values) - 1, int(len(values) + side * reach) // 2) for side in (0, -1, 1))
    return "{} ({}–{})".format(*(ordered[max(0, place)] for place in places))


def is_doomed(start, rules):
    """Whether the last three cards to draw have both of the suits that are not trump or spades.

    One who leads to `recipe-1` throughout cannot avoid drawing them. Only one of the two
    suits can be the last lead, and the collector trumps the other and goes out suit by suit.
    """
    last = (*start.stock, *[start.turned] * rules.draw_turned)[-3:]
    return len({card.suit for card in last} - {start.trump, MAIJA.suit}) == 2


def measure(arena, bots, games):
    standing, seconds, doomed = Standing(0), [], []

    def timed(view, rng):
        began = process_time()
        move = bots[0](view, rng)
        seconds.append(process_time() - began)
        return move

    unfinished = 0
    step = len(bots) + 1  # A new deal and the next seat, so that the games are independent.
    for number in range(0, games * step, step):
        outcome = arena.play(number, [timed, *bots[1:]])
        standing.add(outcome)
        unfinished += outcome.loser is None
        if getattr(bots[1], "turn", 0) == 1 and is_doomed(arena.deal(number).start, arena.rules):
            doomed.append(outcome.loser == 0)
    low, high = standing.ci95
    return (
        f"loses {standing.loss_rate:.1%} ({100 * low:.1f}–{100 * high:.1f}) of {games}, "
        f"{unfinished} unfinished; moves {with_interval(standing.lengths)}, "
        f"hand {with_interval(standing.largest_hands)}, "
        f"run {with_interval(standing.longest_runs)}, passes {standing.pass_rate:.1%}; "
        f"{1000 * sum(seconds) / len(seconds):.2f} ms a move, at most {1000 * max(seconds):.0f}"
    ) + f"; loses {sum(doomed)} of the {len(doomed)} doomed deals" * bool(doomed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="+")
    parser.add_argument("--rules", choices=PRESETS, nargs="+", default=list(PRESETS))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--most-led", type=int, choices=[5])
    args = parser.parse_args()
    with ExitStack() as programs:
        bots = [bot_named(name, programs) for name in args.players]
        for preset in args.rules:
            rules = replace(PRESETS[preset], most_led=args.most_led)
            arena = Arena(tuple(args.players), rules, args.seed)
            print(*args.players, f"[{preset}]", measure(arena, bots, args.games), flush=True)
