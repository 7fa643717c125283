"""The page in WebKitGTK: `xvfb-run -s "-screen 0 1400x1000x24" python -m tests.benchmarks.webkit`.

It needs Debian's webkit2gtk-driver. That driver has a mouse but no touch, so this measures what
is in sight at each size, and plays an ending in which every click is doubled. Its window cannot be
made as narrow as an upright phone.
"""

import asyncio
import base64
import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from tests.net.tables import LOOPBACK, Network, token_of
from tests.positions import position
from tests.web.browser import DEVICES, SIGHT
from tests.web.fingers import LOOK, next_button
from tests.web.scenes import lead_to_answer


class Driver:
    def __init__(self, port):
        self.url = f"http://{LOOPBACK}:{port}/session"

    async def call(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        answer = await asyncio.to_thread(
            build_opener(ProxyHandler({})).open, Request(self.url + path, data)
        )
        return json.load(answer)["value"]

    async def evaluate(self, script):
        return await self.call("/execute/sync", {"script": f"return {script}", "args": []})

    async def sit(self, server):
        await self.call("/url", {"url": server.own_address.seat_link(token_of(0))})
        while not await self.evaluate("!!document.querySelector('.game')"):
            await asyncio.sleep(0.1)

    async def resize(self, width, height):
        """Gives the size that the page got."""
        frame = await self.evaluate("outerHeight - innerHeight")
        await self.call("/window/rect", {"width": width, "height": height + frame})
        await asyncio.sleep(0.4)
        # The page hears of its new size only when it is next drawn.
        await self.evaluate("new Promise(requestAnimationFrame)")
        return tuple(await self.evaluate("[innerWidth, innerHeight]"))

    async def double_click(self, x, y, rng):
        press = [
            {"type": "pointerDown", "button": 0},
            {"type": "pause", "duration": rng.randint(60, 150)},
            {"type": "pointerUp", "button": 0},
        ]
        gap = {"type": "pause", "duration": rng.randint(100, 400)}
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}, *press, gap, *press]
        await self.call(
            "/actions", {"actions": [{"type": "pointer", "id": "it", "actions": steps}]}
        )


async def sizes(driver, net, pictures):
    faults, measured = [], set()
    for held, led in ((5, 1), (8, 5), (13, 10), (30, 10)):
        game = lead_to_answer(held, led)
        await driver.sit(await net.table("human human human human", web=True, game=game))
        for device in ("small", "zoomed", "small_sideways", "zoomed_sideways"):
            size = await driver.resize(**DEVICES[device]["viewport"])
            measured.add(size)
            sight = await driver.evaluate(f"({SIGHT})()")
            faults += [(size, held, led, fault) for fault in sight["faults"]]
            if pictures:
                picture = base64.b64decode(await driver.call("/screenshot"))
                (Path(pictures) / f"webkit-{device}-{held}-{led}.png").write_bytes(picture)
    print(f"4 positions at {sorted(measured)}")
    return faults


async def game(driver, net):
    rng, meant = Random(4), []
    table = position("4C 9C 3D 7S 2H / 5C KD QS")
    server = await net.table("human playful", web=True, game=table)
    await driver.sit(server)
    while not server.room.table.game.over:
        await asyncio.sleep(1.1)
        if button := next_button(await driver.evaluate(LOOK), rng):
            meant += [button["value"]] * (button["command"] == "send")
            await driver.double_click(button["x"], button["y"], rng)
    steps = server.room.table.game.steps
    played = [str(step.turn.move) for step in steps if step.turn.seat == 0]
    print(f"{len(played)} moves by doubled clicks")
    return [f"meant {meant}, played {played}"] * (meant != played)


async def main(pictures=None):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen(["WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}"])
    driver = Driver(port)
    try:
        await asyncio.sleep(2)
        session = await driver.call("", {"capabilities": {}})
        driver.url += f"/{session['sessionId']}"
        print("WebKitGTK", session["capabilities"]["browserVersion"])
        try:
            async with Network() as net:
                faults = await sizes(driver, net, pictures) + await game(driver, net)
        finally:
            build_opener(ProxyHandler({})).open(Request(driver.url, method="DELETE"))
    finally:
        process.terminate()
    print(f"faults: {len(faults)}", *faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["MUSTAMAIJA_HOME"]:
        sys.exit(asyncio.run(main(*sys.argv[1:])))
