"""How long everything that a player can open takes, with few and with many stored games.

`python -m tests.benchmarks.opening [NAME ...]` runs the installed command in a pseudo-terminal. It
prints the seconds from the key to the thing being usable, by the clock and of the processor. A `*`
says that progress was shown by then instead, and the work went on.
"""

import os
import re
import shutil
import sys
import tempfile
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from mustamaija_tui.coach.overview import overview
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.games import games_folder, keep_game
from mustamaija_tui.storage.settings_writer import save_settings
from tests.benchmarks.instant import COMMAND, MENU_READY
from tests.benchmarks.stored_games import fill_history
from tests.positions import random_game, record_of
from tests.terminal import ENTER, Terminal

COUNTS = (10, 10_000)
LONGEST_WAIT = 1.5  # Seconds, for something that shows progress.
PROGRESS = r"Reading the games\W.*?\d+( of |%)"
PLAIN_MENU_READY = "Your choice:"
AT_A_TABLE = "Trump|Your (?!games)"
CTRL_R = "\x12"


class Step(NamedTuple):
    keys: str
    ready: str  # A pattern for what is then shown.


def on_both(key, on_screen, in_lines=None):
    return {"screen": [Step(key, on_screen)], "plain": [Step(key + ENTER, in_lines or on_screen)]}


# The last step is the one that is timed.
WAYS = {
    "continue": on_both("c", AT_A_TABLE),
    "two_people": on_both("1", "Name of player 1"),
    "duel": on_both("2", AT_A_TABLE),
    "evening": on_both("3", AT_A_TABLE),
    "tour": on_both("4", "Sit down", "you are here"),
    "daily": on_both("5", AT_A_TABLE),
    "host": on_both("n", "Seats"),
    "join": on_both("j", "[Aa]ddress"),
    "custom_table": on_both("m", "Seats"),
    "rated": on_both("g", AT_A_TABLE),
    "tutorial": on_both("a", AT_A_TABLE),
    "lessons": on_both("t", "Tutorial", AT_A_TABLE),
    "puzzles": on_both("p", "Endings to win", "Which puzzle"),
    "rules": on_both("r", "trump"),
    "history": on_both("h", " won"),
    "statistics": on_both("s", "Levels beaten"),
    "settings": on_both("o", "Language"),
    "review": {
        "screen": [
            Step("h", " won"),
            Step("\x1b[B", "Review"),
            Step("v", r"(led|took|beat all) .*[✓×~]"),
        ],
        "plain": [Step(f"h{ENTER}2{ENTER}r{ENTER}", "Next move"), Step(ENTER, "chance of")],
    },
    "rating": {
        "screen": [
            Step("g", AT_A_TABLE),
            Step(CTRL_R, r"Resign.*\?"),
            Step("y", r"[Rr]ating:? \d"),
        ],
        "plain": [
            Step(f"g{ENTER}", "Your (challenge|answer):"),
            Step(f"resign{ENTER}", "Yes or no"),
            Step(f"yes{ENTER}", r"[Rr]ating:? \d"),
        ],
    },
}


def shows(terminal, pattern, plain):
    return re.search(pattern, terminal.output if plain else terminal.text)


def time_until(terminal, ready, plain, since, busy_before):
    """The time until it is ready or, if that takes long, until progress was first shown."""

    def figures():
        seconds = time.perf_counter() - since
        return f"{seconds:5.2f} {processor_seconds(terminal) - busy_before:5.2f}"

    terminal.wait_until(lambda: shows(terminal, f"{ready}|{PROGRESS}", plain))
    first_sign = figures()
    if shows(terminal, ready, plain):
        return f"{first_sign} "
    deadline = since + LONGEST_WAIT
    terminal.wait_until(lambda: shows(terminal, ready, plain) or time.perf_counter() > deadline)
    return f"{figures()} " if shows(terminal, ready, plain) else f"{first_sign}*"


def processor_seconds(terminal):
    """Unlike the scheduler's figure for each thread, this counts threads that have ended."""
    times = psutil.Process(terminal.process.pid).cpu_times()
    return times.user + times.system


def time_steps(steps, plain):
    with Terminal([*COMMAND, "--plain"] if plain else COMMAND) as terminal:
        terminal.wait_for(PLAIN_MENU_READY if plain else MENU_READY)
        *before, last = steps
        for step in before:
            terminal.drain(0.3)
            terminal.send(step.keys)
            terminal.wait_until(lambda step=step: shows(terminal, step.ready, plain))
        terminal.drain(0.3)
        terminal.output = ""
        assert not shows(terminal, last.ready, plain), "the pattern is in sight too early"
        busy = processor_seconds(terminal)
        pressed = time.perf_counter()
        terminal.send(last.keys)
        return time_until(terminal, last.ready, plain, pressed, busy)


def time_command(words, ready):
    with Terminal([*COMMAND, *words]) as terminal:
        return time_until(terminal, ready, True, terminal.started, 0)


def timings():
    """Each row's name, and the call that times it."""
    yield "menu screen", partial(time_command, [], MENU_READY)
    yield "menu plain", partial(time_command, ["--plain"], PLAIN_MENU_READY)
    yield "stats command", partial(time_command, ["stats"], "Levels beaten")
    for name, ways in WAYS.items():
        for front_end, steps in ways.items():
            yield f"{name} {front_end}", partial(time_steps, steps, front_end == "plain")


def reset(home, cached):
    """Leave one game to continue, and the cache as a first reading left it or none at all."""
    os.environ["MUSTAMAIJA_HOME"] = str(home)
    shutil.rmtree(games_folder(finished=False), ignore_errors=True)
    for path in games_folder(finished=True).glob("*.json"):
        if path.name > f"{date.today() - timedelta(days=1):%Y%m%d}":  # An earlier timing left it.
            path.unlink()
    keep_game(record_of(random_game(2, seats=2).after(30), "human", "casual"))
    shutil.rmtree(cache_folder(), ignore_errors=True)
    if cached:
        shutil.copytree(home / "first-cache", cache_folder())


def make_home(home, count):
    os.environ["MUSTAMAIJA_HOME"] = str(home)
    save_settings(offer_tutorial=False)
    fill_history(home, count)
    began = time.process_time()
    overview()
    print(f"Reading {count} games with no cache: {time.process_time() - began:.1f} s of processor")
    shutil.copytree(cache_folder(), home / "first-cache")


def measure(homes, wanted):
    columns = [(count, cached) for count in COUNTS for cached in (True, False)]
    titles = (f"{count} {'cached' if cached else 'uncached'}" for count, cached in columns)
    print(" " * 20 + "".join(f"{title:>16}" for title in titles))
    for name, timing in timings():
        if wanted and name.split()[0] not in wanted:
            continue
        cells = []
        for count, cached in columns:
            reset(homes[count], cached)
            cells.append(f"{timing():>16}")
        print(f"{name:20}{''.join(cells)}", flush=True)


def main():
    os.environ["LANG"] = "C.UTF-8"
    with tempfile.TemporaryDirectory() as folder:
        homes = {count: Path(folder, str(count)) for count in COUNTS}
        for count, home in homes.items():
            make_home(home, count)
        measure(homes, sys.argv[1:])


if __name__ == "__main__":
    main()
