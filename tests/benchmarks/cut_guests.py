"""Games over a bad network: `python -m tests.benchmarks.cut_guests [GAMES [MEAN_LIFE_SECONDS]]`.

A headless host and two guests are separate processes, and the third guest is a page in Chromium.
Each connection breaks at random, also in the middle of a message, and now and then a guest is
killed and joins again, the page is reloaded, or the host is killed and reopens the table. All the
games are one match. A busy machine needs a longer mean life, or nobody lives to make a move.
"""

import asyncio
import sys
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.async_api import Error as BrowserError

from tests.net.processes import Processes
from tests.net.relay import Relay
from tests.web.browser import Visitor, chromium

GUESTS = "ab"
CUT_CHANCE = 0.02
LONGEST_MATCH = 99
rng = Random(6)


def sometimes_cut(data, _to_host):
    return data[: rng.randrange(len(data))] if rng.random() < CUT_CHANCE else data


async def live_and_die(processes, name, address, games, life):
    """Returns how often the guest was killed."""
    kills = 0
    while True:
        robot = processes.robot(name, address, games)
        try:
            if await asyncio.wait_for(asyncio.to_thread(robot.wait), life()) == 0:
                return kills
        except TimeoutError:
            robot.kill()
            robot.wait()
            kills += 1


async def kill_and_reopen(processes, host, address, kills, life):
    """Until cancelled."""
    while True:
        reading = asyncio.create_task(asyncio.to_thread(host.stdout.read))
        try:
            await asyncio.sleep(life())
        finally:
            host.kill()
            await reading
        kills.append(host.wait())
        host, reopened = processes.host("--resume")
        assert reopened == address


async def play_and_reload(browser, link, notes, reloads, life):
    """Until cancelled."""
    page = (await Visitor.open(browser, "about:blank")).page
    await page.expose_function("note", notes.append)
    await page.add_init_script(path=Path(__file__).with_name("page_robot.js"))
    while True:
        with suppress(BrowserError):  # The document is cut off at times too.
            await page.goto(link)
            await asyncio.sleep(life())
            reloads.append(link)


def page_faults(records, seat, notes):
    """Each turn must have shown the true cards, and played the last move that was sent in it."""
    turns = []
    for game in (record.game for record in records):
        for moves, step in enumerate(game.steps):
            if step.turn.seat == seat:
                view = game.after(moves).view(seat)
                shown = " ".join(map(str, (*view.hand, "/", *view.table)))
                turns.append({"shown": shown, "move": str(step.turn.move)})
    played, sent = (
        [list(same)[-1] for _shown, same in groupby(each, lambda turn: turn["shown"])]
        for each in (turns, notes)
    )
    return [
        f"page: turn {n} was {turn}" for n, turn in enumerate(played) if [turn] != sent[n : n + 1]
    ][:5]


async def main(games=100, mean_life=8):
    life = partial(rng.expovariate, 1 / mean_life)
    notes, reloads, host_kills = [], [], []
    with TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        seats = *["human"] * (len(GUESTS) + 1), "casual"
        host, address = processes.host(
            "--port", 0, "--web", "--match", LONGEST_MATCH, "--players", *seats
        )
        hosting = asyncio.create_task(kill_and_reopen(processes, host, address, host_kills, life))
        async with AsyncExitStack() as stack:
            *relays, pages = [
                await stack.enter_async_context(Relay(address, sometimes_cut)) for _ in seats[1:]
            ]
            browser = await stack.enter_async_context(chromium())
            page = asyncio.create_task(
                play_and_reload(browser, pages.address.link, notes, reloads, life)
            )
            stack.callback(page.cancel)
            lives = zip(GUESTS, relays, strict=True)
            kills = await asyncio.gather(
                *(
                    live_and_die(processes, name, relay.address, games, life)
                    for name, relay in lives
                )
            )
        hosting.cancel()
        with suppress(asyncio.CancelledError):
            await hosting
        records = processes.history("host")
        faults = [f"{name}: {fault}" for name in GUESTS for fault in processes.faults(name)]
        if [sum(record.score.losses) for record in records] != list(range(1, len(records) + 1)):
            faults.append("the match's score skips or repeats a game")
        robots = [note for name in GUESTS for note in processes.notes(name)]
        (seat,) = set(range(len(GUESTS) + 1)) - {note.get("joined") for note in robots}
        faults += page_faults(records, seat, notes)
        views = sum("view" in note for note in robots)
    print(f"games finished   {len(records)} of {games}")
    print(f"moves            {sum(len(record.game.steps) for record in records)}")
    print(f"connections cut  {sum(relay.cuts for relay in relays)}, and the page's {pages.cuts}")
    print(f"guests killed    {sum(kills)}, and the page reloaded {len(reloads)}")
    print(f"host killed      {len(host_kills)}")
    print(f"views compared   {views}, and the page's {len(notes)}")
    print(f"faults           {len(faults)}", *faults, sep="\n")
    return bool(faults) or len(records) < games


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*map(int, sys.argv[1:]))))
