"""The installed command in a real pseudo-terminal, side by side with the floor.

`python -m tests.benchmarks.instant [MEASURE ...]` prints each ratio beside its target.
"""

import compileall
import os
import re
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

import mustamaija_tui
from mustamaija_tui.engine.cards import DECK
from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.record_file import read_record, write_record
from mustamaija_tui.storage.settings_writer import save_settings
from tests.benchmarks.stored_games import fill_history
from tests.positions import position, random_game, record_of
from tests.terminal import CTRL_Z, ENTER, Terminal

COMMAND = [str(Path(sys.executable).with_name("mustamaija"))]
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
FLOOR_READY, MENU_READY, TABLE_READY = "floor is ready", "Human against computer", "Your "
MOVED_OR_ANSWERED = f"not your turn|{TABLE_READY}"
LAUNCHES, KEYS, IDLE_SECONDS = 31, 200, 20


def report(measure, ours, floor, target, unit="ms"):
    scale = {"ms": 1000, "MB": 1e-6}[unit]
    ratio = ours / floor if floor else float(ours > 0)
    verdict = "met" if ratio <= target else "MISSED"
    figures = f"{ours * scale:.1f} / {floor * scale:.1f} {unit}"
    print(f"{measure:46} {figures:>20}  {ratio:5.2f}  at most {target:<4} {verdict}", flush=True)


def side_by_side(rounds, *timings):
    """Each one's samples, taken in turn so that the machine's moods fall on all alike."""
    return list(zip(*([timing() for timing in timings] for _ in range(rounds)), strict=True))


def launching(command, ready, env=None):
    def timing():
        with Terminal(command, env=env) as terminal:
            return terminal.seconds_until_output(ready, terminal.started)

    return timing


def opened(command, ready, **options):
    terminal = Terminal(command, **options)
    terminal.wait_for(ready)
    terminal.drain(0.5)
    return terminal


def saved(folder, game, *kinds):
    path = folder / "position.json"
    write_record(path, record_of(game, *kinds))
    return str(path)


def launch(folder):
    record = saved(folder, random_game(1, seats=2))
    plain = [*COMMAND, "play", "--plain", "--seed", str(_seed_where_0_leads())]
    floor, *ours = side_by_side(
        LAUNCHES,
        launching(FLOOR, FLOOR_READY),
        launching(COMMAND, MENU_READY),
        launching([*COMMAND, "--version"], "mustamaija"),
        launching([*COMMAND, "replay", record, "--json"], "phase"),
        launching(plain, "Your challenge:"),
    )
    measures = ("launch to the menu", "--version", "replay --json", "first prompt of play --plain")
    for measure, samples, target in zip(measures, ours, (1.4, 0.35, 0.7, 0.7), strict=True):
        report(measure, median(samples), median(floor), target)


def launch_cpu(_folder):
    """In processor time, which other work on the machine disturbs less than it does the clock."""

    def working(command, ready):
        with Terminal(command) as terminal:
            terminal.wait_until(lambda: ready in terminal.output)
            return busy_seconds(terminal)

    starts = partial(working, COMMAND, MENU_READY), partial(working, FLOOR, FLOOR_READY)
    report("launch to the menu, processor time", *map(median, side_by_side(LAUNCHES, *starts)), 1.4)


def keys(folder):
    for size in ((80, 24), (120, 40)):
        for count in (5, 48):
            hands = " ".join(map(str, DECK[-count:])) + " / 2C 3C"
            record = saved(folder, position(hands, trump="C"), "human", "casual")
            with (
                opened(FLOOR, FLOOR_READY, size=size) as floor,
                opened([*COMMAND, "play", "--from", record], TABLE_READY, size=size) as ours,
            ):
                samples = side_by_side(KEYS, pressing(ours, "a"), pressing(floor, "a"))
            name = f"key to repaint, {count} cards, {size[0]}x{size[1]}"
            report(name, *map(median, samples), 1.5)


def pressing(terminal, key):
    rng = Random(0)

    def timing():
        time.sleep(rng.random() / 60)  # Land anywhere between two of Textual's frames.
        return terminal.seconds_to_repaint(key)

    return timing


def thinking(folder):
    """Each sample is a key pressed just after the move that sets `master` thinking.

    The position is a long ending, which takes it far longer than an ordinary move.
    """
    hands = " / ".join(" ".join(map(str, DECK[first::2])) for first in (9, 8))
    record = saved(folder, position(hands), "human", "master")
    play = [*COMMAND, "play", "--from", record, "--speed", "instant"]
    with opened(FLOOR, FLOOR_READY) as floor, opened(play, TABLE_READY) as ours:

        def while_thinking():
            for _try in range(20):
                ours.seconds_to_repaint("a")
                ours.seconds_to_repaint(ENTER, "Hurry up")
                sent = len(ours.output)
                ours.drain(2 / 60)  # As for the floor: Textual spaces frames, whatever the app.
                pressed = time.perf_counter()
                ours.send("b")
                ours.wait_until(lambda: re.search(MOVED_OR_ANSWERED, ours.output[sent:]))  # noqa: B023
                seconds = time.perf_counter() - pressed
                still_thinking = TABLE_READY not in ours.output[sent:]
                ours.wait_for(TABLE_READY)
                ours.seconds_to_repaint(CTRL_Z)
                if still_thinking:
                    return seconds
            raise AssertionError("master always answers before the key is seen")

        samples = side_by_side(KEYS // 5, while_thinking, pressing(floor, "a"))
    p95 = [quantiles(each, n=20)[-1] for each in samples]
    report("key to repaint while master thinks, p95", *p95, 2)


def memory(folder):
    record = folder / "game.json"
    play = [*COMMAND, "play", "--speed", "instant", "--record", str(record)]
    with opened(FLOOR, FLOOR_READY) as floor, opened(play, TABLE_READY) as ours:
        report("memory at the table", resident(ours), resident(floor), 1.3, "MB")
        after = {}
        for game in range(1, 101):
            play_to_the_end(ours, record)
            after[game] = resident(ours)
            ours.send("n")
        report("memory after 100 games, to after 10", after[100], after[10], 1.1, "MB")


def play_to_the_end(terminal, record):
    """Leads the first card's suit, and defends as the app proposes."""
    terminal.output = ""
    terminal.wait_until(lambda: not read_record(record).game.over)
    while not (game := read_record(record).game).over:
        if game.state.to_move == 0:
            terminal.drain(0.02)  # A move typed before its position is shown is not sent.
            terminal.send("+" + ENTER)
        terminal.wait_until(lambda: read_record(record).game.moves != game.moves)
    terminal.wait_until(lambda: "Play again" in terminal.output)
    terminal.drain(0.1)  # A key that is pressed just as the result opens is ignored.


def resident(terminal):
    process = psutil.Process(terminal.process.pid)
    return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])


def idle(_folder):
    with opened(FLOOR, FLOOR_READY) as floor, opened([*COMMAND, "play"], TABLE_READY) as ours:
        ours.drain(2)
        before = [busy_seconds(each) for each in (ours, floor)]
        time.sleep(IDLE_SECONDS)
        used = [busy_seconds(each) - at for each, at in zip((ours, floor), before, strict=True)]
    report(f"CPU in {IDLE_SECONDS} s of waiting", *used, 1.0)


def busy_seconds(terminal):
    """From the scheduler's nanoseconds, as the usual clock ticks are too coarse."""
    threads = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def stored(folder):
    homes = {count: folder / f"home-{count}" for count in (0, 10_000)}
    for count, home in homes.items():
        fill_history(home, count)
    envs = {count: {"MUSTAMAIJA_HOME": str(home)} for count, home in homes.items()}
    starts = (launching(COMMAND, MENU_READY, envs[count]) for count in (10_000, 0))
    report("launch, 10,000 games to none", *map(median, side_by_side(LAUNCHES, *starts)), 1.1)


def _seed_where_0_leads():
    return next(seed for seed in range(100) if Game.dealt(seed).start.leader == 0)


def main():
    compileall.compile_dir(Path(mustamaija_tui.__file__).parent, quiet=1)  # As installing does.
    every = launch, launch_cpu, keys, thinking, memory, idle, stored
    measures = {each.__name__: each for each in every}
    for name in sys.argv[1:] or measures:
        with tempfile.TemporaryDirectory() as folder:
            # A home as a regular player has it: settings, and a game to continue.
            os.environ |= {"MUSTAMAIJA_HOME": folder, "LANG": "C.UTF-8"}
            save_settings(offer_tutorial=False)
            keep_game(record_of(random_game(2, seats=2).after(30)))
            measures[name](Path(folder))


if __name__ == "__main__":
    main()
