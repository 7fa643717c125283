"""A family's evening, with mishaps: `python -m tests.benchmarks.evening [FOLDER]`.

Three slowed phones, a terminal and a character play to two losses at a shared screen, whose
keyboard is touched only to start. One person leaves and returns, one changes phones, one phone
sleeps until the computer takes over, and the host is killed and reopens the table. Every frame
that a phone gets is read for hidden cards. With a FOLDER, pictures of the ending go there.
"""

import asyncio
import json
import os
import re
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mustamaija_tui.net.address import parse_address
from mustamaija_tui.text.players import player_names
from tests.net.processes import Processes
from tests.net.relay import Relay
from tests.net.tables import LOOPBACK
from tests.net.test_secrecy import visible
from tests.terminal import ENTER, MUSTAMAIJA, Terminal, click
from tests.web.browser import Visitor, chromium
from tests.web.fingers import LOOK, Finger, next_button
from tests.web.test_secrecy import cards_in

SCORE = """Object.fromEntries([...document.querySelectorAll(".result tbody tr")].map((row) =>
  [row.querySelector(".name").textContent, row.querySelectorAll(".lost").length]))"""
rng, began = Random(21), time.monotonic()


def say(news):
    print(f"{time.monotonic() - began:4.0f} s  {news}", flush=True)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.2)


class Home:
    """The terminals, and the host's table as it is on disk."""

    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder

    def terminal(self, name, *command):
        env = {"MUSTAMAIJA_HOME": str(self.folder / name), "LANGUAGE": "en"}
        terminal = Terminal([*MUSTAMAIJA, *command, "--speed", "fast"], env=env)
        self.stack.enter_context(terminal)
        loop = asyncio.get_running_loop()
        loop.add_reader(terminal.fd, terminal.read, 0)
        self.stack.callback(loop.remove_reader, terminal.fd)
        return terminal

    def stored(self):
        (path,) = (self.folder / "host" / "tables").glob("*.json")
        return json.loads(path.read_text())

    def place(self):
        """The host saves before it tells, so no phone has seen further than this."""
        stored = self.stored()
        return stored["table"]["games"], len((stored["record"] or {}).get("moves", ()))

    async def some_moves(self):
        for _move in range(4):
            place = self.place()
            await until(lambda place=place: self.place() != place)


class Phone:
    def __init__(self, home, name):
        self.home, self.name, self.frames, self.errors, self.playing = home, name, [], [], None

    async def open(self, browser, link, device):
        self.visitor = await Visitor.open(browser, "about:blank", device, fake_clock=False)
        self.page, self.game = self.visitor.page, 0
        self.page.on("websocket", lambda socket: socket.on("framereceived", self.note))
        self.page.on("pageerror", self.errors.append)
        await self.page.goto(link)
        self.finger = await Finger.on(self.page, rng)

    def note(self, message):
        if game := re.search(r"Evening · game (\d+)", message):
            self.game = int(game[1])
        self.frames.append((self.game, self.home.place(), cards_in(message)))

    async def look(self):
        await asyncio.sleep(rng.uniform(0.1, 0.9))
        return await self.page.evaluate(LOOK)

    async def reads(self, words):
        while not (found := re.search(words, (await self.look())["words"])):
            pass
        return found[0]

    async def presses(self, command, value=None):
        """Until it has had its effect: a press too soon after a change has none."""
        pressed = False
        while True:
            look = await self.look()
            buttons = [it for it in look["buttons"] if it["command"] == command]
            if button := next((it for it in buttons if value in (None, it["value"])), None):
                await self.finger.touch(button["x"], button["y"], look["time"])
                await asyncio.sleep(1.1)
                pressed = True
            elif pressed:
                return

    def play(self):
        self.playing = asyncio.create_task(self._play())

    async def _play(self):
        last = None
        while "Another evening" not in (look := await self.look())["words"]:
            if button := next_button(look, rng):
                if last == (spot := (round(button["x"], -2), button["y"])):
                    await asyncio.sleep(1)  # Or the page would take it for a double tap.
                    last = None
                    continue
                await self.finger.touch(button["x"], button["y"], look["time"])
                last = spot

    def hidden_cards(self, records):
        seat = [player.name for player in records[0].players].index(self.name)
        for number, (latest, moves), cards in self.frames:
            game = records[number - 1].game
            game = game.after(moves) if number == latest and moves < len(game.steps) else game
            if cards and (hidden := cards - (visible(game, seat) if number else set())):
                yield f"{self.name} was shown {hidden} in game {number}"


async def play_by_keys(screen):
    """A pause before each Enter, or the guard against slips would take it for an echo."""
    while "End of the evening" not in (text := screen.text):
        if "[ Yes" in text:
            x, y = screen.find("[ Yes")
            screen.send(click(x + 2, y))
        elif "Your lead" in text or "Your answer" in text:
            screen.send(("a" if "Your lead" in text else "+") + ENTER)
        elif "[ Next game" in text:
            screen.send(ENTER)
        await asyncio.sleep(1.2)


async def evening(stack, home):
    seats = "human", "human", "human", "human", "casual"
    options = "--bind", LOOPBACK, "--port", "0", "--match", "2", "--players", *seats
    host = home.terminal("host", "host", "--watch", *options)
    await until(lambda: "mustamaija join" in host.text)
    address = parse_address(re.search(r"mustamaija join \S+", host.text)[0])
    address = replace(address, page_code=re.search(r"http://\S+/(\S+)", host.text)[1])
    browser = await stack.enter_async_context(chromium())
    wifi = await stack.enter_async_context(Relay(address))
    aino, isa, mummo = phones = [Phone(home, name) for name in ("Aino", "Isä", "Mummo")]
    for phone, device in zip(phones, ("short", "small", "zoomed"), strict=True):
        await phone.open(browser, (wifi.address if phone is mummo else address).link, device)
        await phone.visitor.sit(phone.name)
    guest = home.terminal("Eino", "join", str(address), "--name", "Eino")
    await until(lambda: all(name in host.text for name in ("Aino", "Isä", "Mummo", "Eino")))
    host.send(ENTER)
    keys = asyncio.create_task(play_by_keys(guest))
    for phone in phones:
        phone.play()
    await home.some_moves()

    aino.playing.cancel()
    await aino.presses("open", "menu")
    await aino.presses("step_out")
    await aino.presses("yes")
    say(f"Aino has left: {await aino.reads('The computer is playing for you')}")
    await home.some_moves()
    await aino.presses("come_back")
    say("Aino is back")
    aino.play()

    isa.playing.cancel()
    await isa.page.context.close()
    await isa.open(browser, address.link, "short_sideways")
    await isa.visitor.command("sit", "Isä").scroll_into_view_if_needed()
    await isa.presses("sit", "Isä")
    await isa.page.locator(".game").wait_for(timeout=0)
    say("Isä has his seat on another phone, by the word of the other players")
    isa.play()

    mummo.playing.cancel()
    await mummo.finger.session.send("Page.setWebLifecycleState", {"state": "frozen"})
    wifi.passes = lambda _data, _to_host: b""
    wifi.cut()
    await until(lambda: "Mummo is away. The computer takes over" in host.text)
    say(f"Mummo's phone sleeps: {await aino.reads('Mummo is away. The computer.*')}")
    await until(lambda: "Mummo is away. The computer takes over" not in host.text)
    await home.some_moves()
    wifi.passes = lambda data, _to_host: data
    await mummo.finger.session.send("Page.setWebLifecycleState", {"state": "active"})
    say("the computer has played for Mummo, and her phone wakes")
    mummo.play()
    await home.some_moves()

    host.process.kill()
    host.process.wait()
    host = home.terminal("host", "host", "--resume")
    say(f"the host was killed in game {home.place()[0]}, and reopens the table")
    await asyncio.gather(keys, *(phone.playing for phone in phones))
    await until(lambda: "Another evening" in host.text or "In game" in host.text)
    return host, phones


async def main(folder, pictures=None):
    async with AsyncExitStack() as stack:
        host, phones = await evening(stack, Home(stack, folder))
        records = Processes(folder).history("host")
        names = player_names(records[-1].players)
        score = dict(zip(names, records[-1].score.losses, strict=True))
        say(f"{len(records)} games, {sum(len(it.game.steps) for it in records)} moves, {score}")
        print(host.text)
        faults = ["the terminal's History differs"] * (Processes(folder).history("Eino") != records)
        for phone in phones:
            faults += [*phone.errors, *phone.hidden_cards(records)]
            if (shown := await phone.page.evaluate(SCORE)) != score:
                faults.append(f"{phone.name} sees {shown}")
            if pictures:
                await phone.page.screenshot(path=Path(pictures) / f"{phone.name}.png")
    read = [cards for phone in phones for _game, _place, cards in phone.frames]
    print(f"frames read: {len(read)}, with {sum(map(len, read))} cards in them")
    print(f"faults: {len(faults)}", *faults[:20], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["MUSTAMAIJA_HOME"]:
        sys.exit(asyncio.run(main(Path(os.environ["MUSTAMAIJA_HOME"]), *sys.argv[1:])))
