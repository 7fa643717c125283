"""Careless fingers on slow phones: `python -m tests.benchmarks.taps [TAPS [PHONES]] [unguarded]`.

Each phone plays whole games by real touches, with a quarter of its processor. A touch lasts
60-150 ms. Some are doubled after 100-900 ms, some stray, and some land just after the table has
changed. A move is meant only if a touch was aimed at a button that showed that very move.
`unguarded` turns the page's guard off, to show that the slips would otherwise play moves.
SIGTERM ends a run early, with its result.
"""

import asyncio
import os
import signal
import sys
import time
from collections import Counter, deque
from random import Random
from tempfile import TemporaryDirectory

from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.table.updates import Moved, Reset
from tests.net.tables import LoopbackServer, table_file
from tests.web.browser import Visitor, chromium
from tests.web.fingers import LOOK, Finger, next_button

TABLES = (
    ("short", "human playful", "duel"),
    ("small", "human playful playful", "traditional"),
    ("short_sideways", "human playful playful playful", "duel"),
    ("zoomed", "human playful", "traditional"),
)
NEXT_CHANGE = """new Promise((resolve) => {
  setTimeout(resolve, 3000, 0);
  const root = document.documentElement, before = root.dataset.position;
  new MutationObserver(() => root.dataset.position !== before && resolve(Date.now() / 1000))
    .observe(root, {attributeFilter: ["data-position"]});
})"""
REACH = 24  # Pixels from which a browser still gives a touch to a button.


class Player:
    def __init__(self, server, visitor, finger, rng, counts):
        self.server, self.page, self.finger = server, visitor.page, finger
        self.rng, self.counts, self.faults, self.meant = rng, counts, [], set()
        self.place, self.asked_to_resign, self.latest = None, False, deque(maxlen=6)
        server.room.table.listeners.append(self.hear)

    @property
    def game(self):
        return self.server.room.table.game

    def hear(self, update):
        number, moves = self.server.hosted.games, len(self.game.steps)
        if update == Reset("deal"):
            self.judge("games", (number - 1, "again"))
        elif isinstance(update, Moved) and self.game.resigned == 0:
            self.judge("resignations", "resign")
        elif isinstance(update, Moved) and self.game.steps[-1].turn.seat == 0:
            move, place = str(self.game.moves[-1]), (number, moves - 1)
            confirmed = [(*place, "yes")] * (move in ("take", "pass"))
            if self.server.room.present():
                self.judge("moves", (*place, move), *confirmed)

    def judge(self, kind, *ways):
        self.counts[kind] += 1
        if not self.meant.intersection(ways):
            self.fault(f"not meant: {ways[0]}")

    def fault(self, what):
        self.faults.append(what)
        print(what, f"at {time.time() % 1000:.2f}, after", *self.latest, sep="\n  ", flush=True)

    def mean(self, button):
        if button["command"] == "again":
            self.meant.add((self.place[0], "again"))
        elif button["command"] == "yes" and self.asked_to_resign:
            self.meant.add("resign")
        elif button["command"] in ("send", "pass", "yes"):
            self.meant.add((*self.place, button["value"] or "yes"))

    async def act(self):
        rng, finger = self.rng, self.finger
        await asyncio.sleep(rng.uniform(0.1, 0.9))
        look = await self.page.evaluate(LOOK)
        self.place = self.server.hosted.games, len(self.game.steps)
        self.asked_to_resign = "Resign?" in look["words"]
        if not self.asked_to_resign:
            self.meant.discard("resign")
        button = next_button(look, rng)
        if rng.random() < 0.25:
            width, height = self.page.viewport_size.values()
            x, y = rng.uniform(0, width), height * (1 - rng.random() ** 2)
            near = [
                it
                for it in look["buttons"]
                if abs(it["x"] - x) < it["width"] / 2 + REACH
                and abs(it["y"] - y) < it["height"] / 2 + REACH
            ]
            for each in near:
                self.mean(each)
            await self.touch("stray", x, y, look["time"])
        elif button:
            self.mean(button)
            x, y = button["x"], button["y"]
            await self.touch("aimed", x, y, look["time"])
        elif changed := await self.page.evaluate(NEXT_CHANGE):
            dock = [it for it in look["buttons"] if it["command"] == "send"] or look["buttons"]
            x, y = dock[0]["x"] + dock[0]["width"] * rng.uniform(-0.45, 0.45), dock[0]["y"]
            await self.touch("late", x, y, changed + rng.uniform(-0.1, 0.4))
        else:
            return
        while rng.random() < 0.45:
            wobble = x + rng.uniform(-8, 8), y + rng.uniform(-8, 8)
            await self.touch("double", *wobble, finger.lifted + rng.uniform(0.1, 0.9))

    async def touch(self, kind, x, y, at):
        self.counts[kind] += 1
        self.counts["taps"] += 1
        self.latest.append((kind, round(x), round(y), round(at % 1000, 2), self.place))
        await self.finger.touch(x, y, at)


async def play(browser, number, taps, counts, guarded):
    device, seats, rules = TABLES[number % len(TABLES)]
    server = LoopbackServer(table_file(seats, rules=PRESETS[rules], web=True), Limits())
    await server.open()
    running = asyncio.create_task(server.room.run(lambda: 0.8))
    visitor = await Visitor.open(browser, server.own_address.link, device, fake_clock=False)
    await visitor.sit("Aino")
    await visitor.sees("Waiting for the game")
    server.room.start()
    if not guarded:
        await visitor.page.evaluate("void (isSlip = () => false)")
    rng = Random(number)
    player = Player(server, visitor, await Finger.on(visitor.page, rng), rng, counts)
    visitor.page.on("websocket", lambda _socket: player.fault("thrown off"))
    while counts["taps"] - counts["aimed"] < taps and not counts["stopped"]:
        await player.act()
    faults = player.faults + visitor.errors
    running.cancel()
    await visitor.page.context.close()
    await server.close()
    return faults


async def main(taps=5000, phones=4, guarded=True):
    counts, began = Counter(), time.monotonic()

    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, counts.update, ["stopped"])

    async def report():
        while True:
            await asyncio.sleep(60)
            print(f"{time.monotonic() - began:.0f} s", dict(counts), flush=True)

    async with chromium() as browser:
        reporting = asyncio.create_task(report())
        found = await asyncio.gather(
            *(play(browser, n, taps, counts, guarded) for n in range(phones))
        )
        reporting.cancel()
    faults = [fault for each in found for fault in each]
    print(dict(counts), f"faults: {len(faults)}", *Counter(map(str, faults)).items(), sep="\n")
    return bool(faults)


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdecimal()]
    with TemporaryDirectory() as os.environ["MUSTAMAIJA_HOME"]:
        sys.exit(asyncio.run(main(*numbers, guarded="unguarded" not in sys.argv)))
