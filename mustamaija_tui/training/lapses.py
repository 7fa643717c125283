"""Space the ladder: `python -m mustamaija_tui.training.lapses LEVEL SHARE...`.

Prints how the level does against its neighbours with each share of lapses. Each step up the
ladder should win about two games in three.
"""

import argparse
from dataclasses import replace

from mustamaija_tui.bots.levels import LADDER, LEVELS
from mustamaija_tui.training.duels import win_rate

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("shares", type=float, nargs="+")
    parser.add_argument("--games", type=int, default=400)
    args = parser.parse_args()
    place = LEVELS.index(args.level)
    neighbours = [name for i, name in enumerate(LEVELS) if abs(i - place) == 1]
    for share in args.shares:
        trial = replace(LADDER[args.level], lapses=share)
        rates = (f"{win_rate(trial, LADDER[n], args.games):.1%} against {n}" for n in neighbours)
        print(f"with {share} it wins", " and ".join(rates), flush=True)
