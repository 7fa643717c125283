"""How the analysis board answers in a short game and in the longest one.

Times are from a key to the frame that it changes, as medians, in a headless app at 120x40.
"""

import asyncio
import os
import sys
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from textual import events

from mustamaija_tui.bots.levels import level
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.storage.record import MOST_MOVES
from tests.positions import record_of
from tests.ui.driver import using

STEPS = 30
MOST_SLOWDOWN = 1.5


def duel(moves):
    """An ordinary game, after as many passes as bring it to about this length."""
    game, rng = Game.dealt(11), Random(1)
    while not game.over:
        game = game.play(level("casual")(game.view(game.state.to_move), rng))
    passes = [Lead()] * (max(moves - len(game.moves), 0) // 2 * 2)
    return record_of(Game.dealt(11).play_all([*passes, *game.moves]), "human", "casual")


async def until_drawn(app, act):
    drawn = asyncio.Event()
    app.post_display_hook = drawn.set
    start = perf_counter()
    act()
    await drawn.wait()
    return perf_counter() - start


async def steps(person):
    times = []
    await person.press("end")
    for _ in range(STEPS):
        await person.settle()
        key = events.Key("left", None)
        times.append(await until_drawn(person.app, lambda key=key: person.app.post_message(key)))
    return median(times)


async def measure(record):
    async with using(size=(120, 40)) as person:
        app, start = person.app, perf_counter()
        app.analyse(record)
        await person.wait_for("The deal")
        opening = perf_counter() - start
        busy = await steps(person)
        app.workers.cancel_all()
        await asyncio.sleep(0.5)  # For the move that was being judged.
        return opening, busy, await steps(person)


async def filling_in(record):
    """Processor time for the whole analysis, on the screen and then without one."""
    from mustamaija_tui.coach.analysis import Analysis

    async with using(size=(120, 40)) as person:
        person.app.analyse(record)
        await person.settle()
        start = process_time()
        await person.app.workers.wait_for_complete()
        middle = process_time()
    list(Analysis(record.game).judge_all())
    return middle - start, process_time() - middle


async def first_verdict(record):
    """From asking for the board until a verdict can be read, before the coach is even imported."""
    async with using(size=(120, 40)) as person:
        start = perf_counter()
        person.app.analyse(record)
        await person.press("right")
        await person.wait_for("%)")
        return perf_counter() - start


async def main():
    print(f"The first verdict comes in {await first_verdict(duel(0)):.2f} s.")
    await measure(duel(0))  # Imports and caches.
    print("moves   opening  step while analysing  step")
    costs = []
    for record in (duel(0), duel(MOST_MOVES)):
        opening, busy, idle = (1000 * seconds for seconds in await measure(record))
        print(f"{len(record.game.moves):6} {opening:5.0f} ms {busy:18.0f} ms {idle:3.0f} ms")
        costs.append(idle)
    print(f"A step in the longest game costs {costs[1] / costs[0]:.2f} times one in the short.")
    shown, bare = await filling_in(duel(0))
    print(f"The short game is analysed in {shown:.1f} s on the screen, and {bare:.1f} s alone.")
    return costs[1] > MOST_SLOWDOWN * costs[0]


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["MUSTAMAIJA_HOME"] = home
        sys.exit(asyncio.run(main()))
