"""Kill `play --plain` at random moments, and check that `resume` finds the last finished move.

A whole game's moves are piped in at once, so the program is always busy playing and saving when it
is killed. Each move that it has announced must be in the resumed game. So may one more, which was
saved but not yet announced.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.record_file import read_record
from tests.positions import random_game

KILLS = 200
COMMAND = [sys.executable, "-m", "mustamaija_tui"]
PLAIN = ["--plain", "--lang", "en"]
# A move is told right after its prompt; elsewhere it is only being recalled.
MOVE_TOLD = re.compile(r"^Player \d\. Your \w+:\nPlayer \d (leads|passes|beats|takes)", re.M)


def play_and_kill(seed, game, rng):
    """How many moves the program had announced when it died."""
    seats = ["human"] * len(game.start.hands)
    command = [*COMMAND, "play", *PLAIN, "--seed", str(seed), "--players", *seats]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        process.stdin.write("".join(f"\n{move}\n" for move in game.moves))
        process.stdin.flush()
        said, moves = "", rng.randrange(len(game.moves))
        while ". Your " not in said or len(MOVE_TOLD.findall(said)) < moves:
            line = process.stdout.readline()
            assert line, f"the game stopped by itself:\n{said}"
            said += line
        time.sleep(rng.uniform(0, 0.005))
        process.kill()
        return len(MOVE_TOLD.findall(said + process.stdout.read()))


def trial(seed, home):
    rng = Random(seed)
    seats = rng.randint(2, 6)
    game = random_game(seed, seats, Game.dealt(seed, seats).rules)
    announced = play_and_kill(seed, game, rng)
    mid_write = any(Path(home).rglob("*.tmp"))
    resumed = subprocess.run([*COMMAND, "resume", *PLAIN], input="", capture_output=True, text=True)
    [found] = stored_games()
    kept = read_record(found).game
    right = kept in (game.after(announced), game.after(announced + 1))
    if not right or (resumed.returncode == 0) == kept.over:
        return "FAILED"
    return (
        "had just ended" if kept.over else "resumed, killed in a write" if mid_write else "resumed"
    )


def main():
    results = Counter()
    for seed in range(KILLS):
        with tempfile.TemporaryDirectory() as home:
            os.environ["MUSTAMAIJA_HOME"] = home
            results[trial(seed, home)] += 1
    print(f"{KILLS} kills:", dict(results))
    sys.exit(results["FAILED"] > 0)


if __name__ == "__main__":
    main()
