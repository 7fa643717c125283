"""What a move, an undo and a round of computers cost, in a real pseudo-terminal.

`python -m tests.benchmarks.table [MEASURE ...]` prints each ratio beside its target.
"""

import os
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import median

from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Answer, Lead
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.record import MOST_MOVES
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings_writer import save_settings
from tests.benchmarks.instant import opened, pressing, report, saved, side_by_side
from tests.positions import record_of
from tests.terminal import CTRL_Z, ENTER, LEFT, MUSTAMAIJA, RIGHT

SENDS, STEPS, ROUNDS = 30, 40, 20
CTRL_Y, END = "\x19", "\x1b[F"


def own_turns(seats, speed, size=(80, 24)):
    """A terminal each time that it is the person's turn, through as many games as it takes."""
    for seed in range(100):
        players = ["human", *["casual"] * (seats - 1)]
        play = [*MUSTAMAIJA, "play", "--players", *players, "--seed", str(seed), "--speed", speed]
        with opened(play, "Pile", size=size) as terminal:
            while True:
                terminal.wait_until(lambda: "Your " in terminal.text or _is_out(terminal))
                if _is_out(terminal):
                    break
                yield terminal


def _is_out(terminal):
    return any(words in terminal.text for words in ("Skip to the result", "Game over"))


def seconds_to_save(record):
    saver = Autosave()

    def timing():
        began = time.perf_counter()
        saver.save(record)
        return time.perf_counter() - began

    return timing


def sending(_folder):
    save = seconds_to_save(record_of(passing_game(30)))
    tables = (2, (80, 24)), (4, (120, 40)), (6, (160, 48))
    for speed, (seats, size) in product(("fast", "instant"), tables):
        picks, sends, saves = [], [], []
        for _n, terminal in zip(range(SENDS), own_turns(seats, speed, size), strict=False):
            terminal.drain(0.15)
            picks.append(pressing(terminal, "a" if "Your lead" in terminal.text else "+")())
            sends.append(pressing(terminal, "0")())
            saves.append(save())
            terminal.drain()
            if "Hurry up" in terminal.text:
                terminal.send(">")
        allowed = 1.5 * median(picks) + median(saves)
        print(f"a pick takes {median(picks) * 1000:.1f} ms, a save {median(saves) * 1000:.1f} ms")
        report(f"send to 1.5 picks + save, {size[0]}x{size[1]}, {speed}", median(sends), allowed, 1)


def passing_game(moves):
    """A duel of passes and then one bout, with the person to lead again."""
    games = (Game.dealt(number) for number in range(100))
    game = next(game for game in games if game.start.leader == 0)
    return game.play_all([*[Lead()] * (moves - 2), Lead(game.start.hands[0][:1]), Answer()])


def long_games(folder):
    lengths = MOST_MOVES - 2, 60
    files = []
    for moves in lengths:
        (folder / str(moves)).mkdir()
        files.append(saved(folder / str(moves), passing_game(moves), "human", "casual"))
    with (
        opened([*MUSTAMAIJA, "play", "--from", files[0]], "Your lead") as long,
        opened([*MUSTAMAIJA, "play", "--from", files[1]], "Your lead") as short,
    ):
        steps = (there_and_back(each, CTRL_Z, CTRL_Y) for each in (long, short))
        saves = (seconds_to_save(read_record(Path(file))) for file in files)
        long_undo, short_undo, long_save, short_save = map(
            median, side_by_side(STEPS, *steps, *saves)
        )
    report("undo, 10,000 moves to 60", long_undo, short_undo, 1.2)
    report("the same without the save", long_undo - long_save, short_undo - short_save, 1.2)
    with (
        opened([*MUSTAMAIJA, "replay", files[0]], "Pile") as long,
        opened([*MUSTAMAIJA, "replay", files[1]], "Pile") as short,
    ):
        for terminal in (long, short):
            terminal.seconds_to_repaint(END)
        steps = (there_and_back(each, LEFT, RIGHT) for each in (long, short))
        report("replay step, 10,000 moves to 60", *map(median, side_by_side(STEPS, *steps)), 1.2)


def there_and_back(terminal, key, opposite):
    def timing():
        seconds = pressing(terminal, key)()
        terminal.seconds_to_repaint(opposite)
        return seconds

    return timing


def rounds(_folder):
    """From a lead at a table of six to the person's next turn."""
    waits, led_at = [], None
    for terminal in own_turns(6, "normal"):
        if led_at and led_at[0] is terminal:
            waits.append(time.perf_counter() - led_at[1])
        if len(waits) == ROUNDS:
            break
        terminal.seconds_to_repaint("+")
        led_at = terminal, time.perf_counter()
        terminal.seconds_to_repaint(ENTER)
        terminal.drain()
    waits = [wait for wait in waits if wait > 1]  # Not the lead that follows one's own answer.
    print(f"a round of six: median {median(waits):.1f} s, longest {max(waits):.1f} s, at most 5")


def main():
    measures = {each.__name__: each for each in (sending, long_games, rounds)}
    for name in sys.argv[1:] or measures:
        with tempfile.TemporaryDirectory() as folder:
            os.environ |= {"MUSTAMAIJA_HOME": folder, "LANG": "C.UTF-8"}
            save_settings(offer_tutorial=False)
            measures[name](Path(folder))


if __name__ == "__main__":
    main()
