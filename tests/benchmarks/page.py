"""The page in headless Chromium: `python -m tests.benchmarks.page [PART…]`.

looks    every scene on every device: the smallest control and text, and what axe-core finds
sizes    hands of 5 to 30 that answer leads of 1 to 10, on every phone: what is in sight
games    a whole game by taps on each device, measured at each of the player's turns
match    a page, a full-screen guest, a plain guest and a computer, each but the last a process
memory   what a page adds to its host
"""

import asyncio
import os
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from tests.net.processes import Processes
from tests.net.tables import Network
from tests.terminal import ENTER, MUSTAMAIJA, Terminal
from tests.web.browser import DEVICES, Visitor, chromium
from tests.web.pages import Page
from tests.web.scenes import SCENES, facing

HANDS = 5, 8, 13, 30
rng = Random(13)


def smallest(sizes):
    control, text = (min(size[what] for size in sizes) for what in ("control", "text"))
    return f"controls from {control:.0f} px, text from {text:.0f} px"


async def looks(browser, _folder):
    faults = []
    for index, device in enumerate(DEVICES):
        sizes = []
        for name, scene in SCENES.items():
            async with Network() as net:
                visitor = await scene(net, browser, device, ("fi", "en")[index % 2])
                sizes.append(await visitor.measure())
                faults += [(device, name, fault) for fault in await visitor.faults()]
                await visitor.page.context.close()
        print(f"{device}: {len(sizes)} scenes, {smallest(sizes)}, faults so far {faults}")
    return faults


async def sizes(browser, _folder):
    """axe-core takes seconds, so it reads only the shortest and the longest lead."""
    phones, faults = [device for device in DEVICES if device != "desktop"], []
    whole, leads = Counter(), range(1, 11)
    for held, led in product(HANDS, leads):
        async with Network() as net:
            visitor = await facing(held, led)(net, browser, "small", ("fi", "en")[led % 3 == 0])
            for device in phones:
                await visitor.resize(device)
                sight = await visitor.sight()
                whole[device, held] += sight["hand"][0] == held and sight["led"][0] == led
                found = await visitor.faults(axe=led in (1, 10))
                faults += [(device, held, led, fault) for fault in found]
            await visitor.page.context.close()
    print(f"of {len(leads)} leads, those with every card in sight at once, for hands of {HANDS}")
    for device in phones:
        print(*DEVICES[device]["viewport"].values(), [whole[device, held] for held in HANDS])
    return faults


async def tap_a_move(visitor):
    """Lead a whole suit, or beat what can be beaten."""
    page = visitor.page

    async def edit(button):
        """Until the host's answer is drawn, the main button names a move that is out of date."""
        heard = await page.evaluate("heardAt")
        await visitor.tap(button)
        await page.wait_for_function("(heard) => heardAt > heard && !undrawn", arg=heard)

    if await visitor.command("cheapest").count():
        await edit(visitor.command("cheapest"))
    elif not await visitor.command("aim").count():
        cards = visitor.command("pick")
        await edit(cards.nth(rng.randrange(await cards.count())))
        await edit(visitor.command("suit"))
    position = await page.locator("html").get_attribute("data-position")
    await visitor.tap(page.locator('.main[data-command="send"]'))
    await page.locator(f'html:not([data-position="{position}"])').wait_for()


async def tap_a_game(visitor):
    """Returns the page's sizes at each turn."""
    sizes, stage = [], visitor.page.locator
    while True:
        await stage(".your-turn, .over").wait_for(timeout=600_000)
        sizes.append(await visitor.measure())
        if await stage(".over").count():
            return sizes
        await tap_a_move(visitor)


async def games(browser, _folder):
    faults = []
    for device, computers in {"small": 5, "phone": 3, "sideways": 2, "desktop": 1}.items():
        async with Network() as net:
            server = await net.table("human" + " casual" * computers, web=True)
            visitor = await Visitor.open(browser, server.own_address.link, device)
            await visitor.sit("Aino")
            await visitor.sees("Waiting for the game")
            server.room.start()
            sizes = await tap_a_game(visitor)
            widest = max(size["width"] for size in sizes)
            moves = len(server.room.table.game.moves)
            print(
                f"{device}: {moves} moves, {len(sizes) - 1} by taps",
                f"{smallest(sizes)}, {widest} px wide",
                sep=", ",
            )
            faults += visitor.errors + [
                size for size in sizes if size["control"] < 44 or size["text"] < 14
            ]
            await visitor.page.context.close()
    return faults


def play_in_lines(plain):
    replies = {"Your challenge:": ["a0"], "Your answer:": ["cheapest", "0"], "Yes or no:": ["y"]}
    while "evening's Musta Maija!" not in plain.output:
        plain.read(5)
        plain.drain(0.2)
        asked = next((asked for asked in replies if plain.text.rstrip().endswith(asked)), None)
        if asked and "evening's Musta Maija!" not in plain.output:
            plain.send("".join(line + ENTER for line in replies[asked]))


def play_by_keys(screen):
    """A pause before each Enter, or the guard against slips would take it for an echo."""
    while "End of the evening" not in (text := screen.text):
        if "Your lead" in text or "Your answer" in text:
            screen.send(("a" if "Your lead" in text else "+") + ENTER)
        elif "Next game" in text:
            screen.send(ENTER)
        screen.read(5)
        screen.drain(1)


async def match(browser, folder):
    with Processes(folder) as processes:
        seats = "human", "human", "human", "casual"
        _host, address = processes.host("--port", 0, "--web", "--match", 2, "--players", *seats)

        def guest(name, *flags):
            command = [*MUSTAMAIJA, "join", str(address), "--name", name, "--speed", "instant"]
            return Terminal([*command, *flags], env={"MUSTAMAIJA_HOME": str(folder / name)})

        with guest("screen") as screen, guest("plain", "--plain") as plain:
            visitor = await Visitor.open(browser, address.link)
            await visitor.sit("page")
            others = asyncio.gather(
                asyncio.to_thread(play_by_keys, screen),
                asyncio.to_thread(play_in_lines, plain),
            )
            while await tap_a_game(visitor) and not await visitor.button("Another evening").count():
                await visitor.tap("Next game")
                await visitor.page.locator(".game:not(.over)").wait_for()
            await others
        records = processes.history("host")
        score = dict(
            zip([p.name for p in records[-1].players], records[-1].score.losses, strict=True)
        )
        print(
            f"{len(records)} games, {sum(len(r.game.moves) for r in records)} moves, losses {score}"
        )
        differing = [name for name in ("screen", "plain") if processes.history(name) != records]
    return visitor.errors + differing + ([] if records[-1].score.decided else ["undecided"])


async def memory(_browser, folder):
    """The first page also loads the templates, so it is counted apart."""
    async with Network() as net:
        processes = net.enter_context(Processes(folder))
        host, address = processes.host("--port", 0, "--web", "--players", "human", *["casual"] * 3)
        resident = lambda: psutil.Process(host.pid).memory_info().rss / 2**20  # noqa: E731
        player = await Page.open(net, address)
        await player.tap("sit")
        for _ in range(4):
            await player.until(lambda: player.frame.get("turn"))
            await player.move(rng)
        await player.until(lambda: player.frame.get("turn"))
        before, pages = resident(), 16
        for _ in range(pages):
            await (await Page.open(net, address, watch=True)).sees("You are watching.")
        each = (resident() - before) / pages
        children = psutil.Process(host.pid).children()
    print(f"host with one page {before:.0f} MB, each of {pages} more {each:.2f} MB")
    return children + ([each] if each >= 2 else [])


async def main(folder, *names):
    faults = []
    async with chromium() as browser:
        for part in (looks, sizes, games, match, memory):
            if part.__name__ in names or not names:
                faults += await part(browser, folder)
    print(f"faults: {len(faults)}", *faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["MUSTAMAIJA_HOME"]:
        sys.exit(asyncio.run(main(Path(os.environ["MUSTAMAIJA_HOME"]), *sys.argv[1:])))
