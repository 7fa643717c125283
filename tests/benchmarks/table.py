"""What a move, an undo and a round of computers cost.

`python -m tests.benchmarks.table [MEASURE ...]` prints each ratio beside its target. Keys are timed
in the processor time of the app's own thread, up to the next frame's escape sequences, which leaves
out waiting for the disk or for other programs.
"""

import asyncio
import os
import sys
import tempfile
import time
from itertools import count, product
from random import Random
from statistics import median

from textual import events

from mustamaija_tui.bots.levels import level
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Answer, Lead
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.record import MOST_MOVES
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen
from mustamaija_tui.ui.screens.table import TableScreen
from tests.benchmarks.instant import opened, report
from tests.positions import record_of
from tests.terminal import ENTER, MUSTAMAIJA
from tests.ui.driver import using

SENDS, STEPS, ROUNDS = 40, 40, 20
TABLES = (2, (80, 24)), (4, (120, 40)), (6, (160, 48))


async def seconds_to_repaint(person, key):
    app, painted = person.app, asyncio.Future()

    def display(_screen, frame):
        if frame and not painted.done():
            frame.render_segments(app.console)
            painted.set_result(time.thread_time())

    await person.settle()
    await asyncio.sleep(0.05)
    app._display = display  # A headless app would draw nothing.
    began = time.thread_time()
    app.post_message(events.Key(key, None))
    return await painted - began


def seconds_to_save(saver, record):
    began = time.thread_time()
    saver.save(record)
    return time.thread_time() - began


async def sending():
    for speed, (seats, size) in product(("normal", "instant"), TABLES):
        deals = (record_of(Game.dealt(number, seats)) for number in count())
        table, saver, samples = Table(next(deals), [Autosave()]), Autosave(), []
        screen = lambda: TableScreen(Sitting.at(LocalClient(table, [0])))  # noqa: B023, E731
        async with using(screen, size, speed=speed) as person:
            while len(samples) < SENDS:
                state = table.game.state
                if not state.stock:
                    table.begin(next(deals))
                elif state.to_move:
                    view = table.game.view(state.to_move)
                    table.play(view.seat, level("beginner")(view, Random(0)))
                else:
                    pick = await seconds_to_repaint(person, "plus" if state.table else "a")
                    send = await seconds_to_repaint(person, "0")
                    assert table.game.state != state
                    samples.append((pick, send, seconds_to_save(saver, table.record)))
                person.app.screen.board.felt.land()
        pick, send, save = map(median, zip(*samples, strict=True))
        name = f"send to 1.5 picks + save, {size[0]}x{size[1]}, {speed}"
        report(name, send, 1.5 * pick + save, 1)


def passing_game(moves):
    """A duel of passes and then one bout, with the person to lead again."""
    game = next(game for game in map(Game.dealt, count()) if game.start.leader == 0)
    return game.play_all([*[Lead()] * (moves - 2), Lead(game.start.hands[0][:1]), Answer()])


async def there_and_back(screen, keys, first=()):
    async with using(screen) as person:
        await person.press(*first)
        return median([await seconds_to_repaint(person, key) for key in keys * (STEPS // 2)])


async def long_games():
    def undo(record, *savers):
        screen = lambda: TableScreen(Sitting.at(LocalClient(Table(record, savers))))  # noqa: E731
        return there_and_back(screen, ("ctrl+z", "ctrl+y"))

    def replay(record):
        return there_and_back(lambda: AnalysisScreen(record), ("left", "right"), ["end"])

    records = [record_of(passing_game(n), "human", "casual") for n in (MOST_MOVES - 2, 60)]
    for name, measure in (
        ("replay step", replay),
        ("undo, without its save", undo),
        ("undo and its save", lambda record: undo(record, Autosave())),
    ):
        report(f"{name}, 10,000 moves to 60", *[await measure(each) for each in records], 1.2)


async def rounds():
    """In a real terminal and by the clock: from a move at a table of six to the next turn."""
    waits, players = [], ["human", *["casual"] * 5]
    for seed in count():
        play = [*MUSTAMAIJA, "play", "--players", *players, "--seed", str(seed)]
        with opened(play, "Pile") as terminal:
            waits += _waits(terminal)
        if len(waits) >= ROUNDS:
            break
    print(f"{len(waits)} rounds of six: median {median(waits):.1f} s, longest {max(waits):.1f} s")


def _waits(terminal):
    moved = None
    while True:
        terminal.wait_until(lambda: any(w in terminal.text for w in ("Your ", "Skip", "Game over")))
        if "Your " not in terminal.text:
            return
        if moved and (wait := time.perf_counter() - moved) > 1:  # Not one's own next lead.
            yield wait
        terminal.seconds_to_repaint("+")
        moved = time.perf_counter()
        terminal.seconds_to_repaint(ENTER)
        terminal.drain()


def main():
    measures = {each.__name__: each for each in (sending, long_games, rounds)}
    for name in sys.argv[1:] or measures:
        with tempfile.TemporaryDirectory() as folder:
            os.environ |= {"MUSTAMAIJA_HOME": folder, "LANG": "C.UTF-8", "COLORTERM": "truecolor"}
            asyncio.run(measures[name]())


if __name__ == "__main__":
    main()
