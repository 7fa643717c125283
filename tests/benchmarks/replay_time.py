"""Reading and checking a record takes time in proportion to its moves."""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from timeit import repeat

from mustamaija_tui.storage.record import MOST_MOVES, Player, Record
from mustamaija_tui.storage.record_file import read_record, write_record
from tests.positions import position

ROUND = ("lead QS", "take", "pass")  # Maija changes hands, for ever.
MOST_SLOWDOWN = 1.5


def main():
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        for count in (100, 1000, MOST_MOVES):
            game = position("2C QS / 3D", *(ROUND * count)[:count], rules="duel")
            write_record(path, Record(game, (Player("A"), Player("B"))))
            reading = partial(read_record, path)
            seconds = min(repeat(reading, "import gc; gc.enable()", time.process_time, 7, 1))
            costs.append(seconds / count)
            print(f"{count:6} moves: {seconds * 1000:6.1f} ms, {costs[-1] * 1e6:.0f} µs a move")
    print(f"A move of the longest game costs {costs[-1] / costs[0]:.2f} times one of the shortest.")
    sys.exit(costs[-1] > MOST_SLOWDOWN * costs[0])


if __name__ == "__main__":
    main()
