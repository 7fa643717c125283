"""`python -m tests.benchmarks.kills [KILLS [FIRST_SEED]]` kills the program at random moments.

Nothing that it had told of may be lost. The kills take turns among three situations.

In a game, all the moves are piped in at once, so the program is always busy playing and saving when
it is killed. Each move that it has announced must be in the resumed game. So may one more, which
was saved but not yet announced.

In a match, computers play each other. The kill comes in the middle of a game, at the question
between two games, or just as the next game is dealt. The match is then resumed and played to its
end, and every game of it must be in the History exactly once.

A host is killed in its lobby, in a game or as a game ends. At times an empty lobby is then opened
and killed too. `host --resume` must bring back the same table, where the guests finish two games.
Every move and view that they noted must agree with the host's records.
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
from mustamaija_tui.storage.games import latest_unfinished, stored_games
from mustamaija_tui.storage.record_file import read_record
from tests.net.processes import Processes
from tests.people import called
from tests.positions import random_game

MATCH_TARGET = 3
HOSTED_GAMES, PATIENCE = 2, 300
COMMAND = [sys.executable, "-m", "mustamaija_tui"]
PLAIN = ["--plain", "--lang", "en"]
# A move is told right after its prompt; elsewhere it is only being recalled.
MOVE_TOLD = re.compile(r"^Player \d\. Your \w+:\nPlayer \d (leads|passes|beats|takes)", re.M)
# Beating some cards and taking the rest is one move, told in two lines.
COMPUTER_MOVE_TOLD = re.compile(r"^(\w+) (?:beats.*\n\1 takes|beats|leads|passes|takes)", re.M)
GAME_OVER = "is left with Maija"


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


def kill_in_a_game(seed, home):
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


def play_match_and_kill(rng, moment):
    """All that the program had said when it died."""
    seats = ["--players", "beginner", "beginner", "--match", str(MATCH_TARGET)]
    command, pipe = [*COMMAND, "play", *PLAIN, "--speed", "instant", *seats], subprocess.PIPE
    games = rng.randint(1, MATCH_TARGET - 1)  # Too few to decide the match.
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        process.stdin.write("yes\n" * (games - (moment == "between games")))
        process.stdin.flush()
        said, more_lines = "", rng.randint(15, 40) if moment == "in a later game" else 0
        while said.count(GAME_OVER) < games or (more_lines := more_lines - 1) >= 0:
            line = process.stdout.readline()
            assert line, f"the match stopped by itself:\n{said}"
            said += line
        time.sleep(rng.uniform(0, 0.01))
        process.kill()
        return said + process.stdout.read()


def kill_in_a_match(seed, _home):
    rng = Random(seed)
    moment = rng.choice(["in a later game", "between games", "at the next deal"])
    said = play_match_and_kill(rng, moment)
    saved = [read_record(path).game for path in stored_games()]
    unannounced = sum(len(game.steps) for game in saved) - len(COMPUTER_MOVE_TOLD.findall(said))
    resume = [*COMMAND, "resume", *PLAIN, "--speed", "instant"]
    # Each run plays at least one game. One "yes" too many begins a new match, which is left out.
    for _game in range(2 * MATCH_TARGET):
        if not any(read_record(path).score.decided for path in stored_games()):
            subprocess.run(resume, input="yes\n", capture_output=True, text=True)
    records = [read_record(path) for path in reversed(stored_games())]
    decided = [number for number, record in enumerate(records, 1) if record.score.decided]
    match = records[: decided[0]] if decided else []
    in_order = [sum(record.score.losses) for record in match] == list(range(1, len(match) + 1))
    starts = [record.game.start for record in match]
    waiting = latest_unfinished(called())[0]
    right = (
        unannounced in (0, 1)
        and match
        and in_order
        and all(game.start in starts for game in saved)
        and not (waiting and read_record(waiting).game.start in starts)
    )
    return f"match finished, killed {moment}" if right else "FAILED"


def kill_a_host(seed, home):
    rng = Random(seed)
    moment = rng.choice(["in the lobby", "in a game", "in a game", "as a game ends"])
    with Processes(Path(home)) as processes:
        seats = "--players", "human", "human", "beginner"
        host, address = processes.host("--port", 0, "--match", MATCH_TARGET, *seats)
        guests = {}

        def invite(name):
            guests[name] = processes.robot(name, address, HOSTED_GAMES)
            wait_until(lambda: processes.notes(name))

        invite("a")
        if moment != "in the lobby":
            invite("b")
            moves = rng.randrange(20) if moment == "in a game" else float("inf")
            wait_until(lambda: processes.history("host") or len(processes.notes("a")) > moves)
        time.sleep(rng.uniform(0, 0.01))
        host.kill()
        host.wait()
        if rng.random() < 0.3:
            empty_lobby, _elsewhere = processes.host("--port", 0)
            empty_lobby.kill()
            empty_lobby.wait()
        if processes.host("--resume")[1] != address:
            return "FAILED"
        if moment == "in the lobby":
            invite("b")
        wait_until(lambda: all(guest.poll() is not None for guest in guests.values()))
        scores = [sum(record.score.losses) for record in processes.history("host")]
        faults = [fault for name in guests for fault in processes.faults(name)]
    right = scores == list(range(1, HOSTED_GAMES + 1)) and not faults
    return f"table reopened, killed {moment}" if right else "FAILED"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the table stands still"
        time.sleep(0.005)


def main(kills=200, first_seed=0):
    results, situations = Counter(), (kill_in_a_game, kill_in_a_match, kill_a_host)
    for seed in range(first_seed, first_seed + kills):
        with tempfile.TemporaryDirectory() as home:
            os.environ["MUSTAMAIJA_HOME"] = home
            result = situations[seed % len(situations)](seed, home)
        results[result] += 1
        print(f"Kill {seed}: {result}", flush=True)
    print(f"{kills} kills:", dict(results))
    return results["FAILED"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
