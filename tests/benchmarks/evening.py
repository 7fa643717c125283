"""Three evenings on one link: `python -m tests.benchmarks.evening [FOLDER]`.

Slowed phones and a terminal play to two losses at a shared screen, whose keyboard is touched only
to start. Two people arrive late, and one of them shares a phone. One goes home by the button and
one by closing the page. The host is killed and reopens the table. Every frame that a phone gets is
read for hidden cards. With a FOLDER, pictures of each evening's end go there. LOSSES=1 in the
environment makes each evening a single game, for a quick run.
"""

import asyncio
import json
import os
import re
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mustamaija_tui.app.guest_book import GuestBook
from mustamaija_tui.storage.evenings import ledger_of_all
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record_format import record_from_json
from mustamaija_tui.text.players import player_names
from tests.net.processes import Processes
from tests.net.tables import LOOPBACK
from tests.net.test_secrecy import visible
from tests.terminal import ENTER, MUSTAMAIJA, Terminal, click
from tests.web.browser import Visitor, chromium
from tests.web.fingers import LOOK, Finger, next_button
from tests.web.test_secrecy import cards_in

SCORE = """Object.fromEntries([...document.querySelectorAll(".result tbody tr")].map((row) =>
  [row.querySelector(".name").textContent, row.querySelectorAll(".lost").length]))"""
LOSSES = os.environ.get("LOSSES", "2")
# Those who sit at the end of each evening. In an evening of one game, its latecomer only watches.
GUESTS = [{"Aino", "Ukki", "Eino"}, {"Aino", "Eino", "Serkku"}, {"Aino", "Mummo", "Eino"}]
if LOSSES != "1":
    GUESTS[0].add("Serkku")
    GUESTS[1].add("Mummo")
LONGEST_WAIT = 10  # Seconds.
MOVES_IN_TRANSIT = 4  # This many moves may be made while a frame is on its way to a phone.
STUCK_AFTER = 60  # Seconds with no move.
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

    def is_playing(self):
        record = self.stored()["record"]
        return record is not None and not record_from_json(record).game.over

    async def some_moves(self):
        for _move in range(4):
            place = self.place()
            await until(lambda place=place: self.place() != place)


class Phone:
    """A browser, and the people who use it."""

    def __init__(self, home, name):
        self.home = home
        self.name = name
        self.people = [name]
        self.frames = []
        self.errors = []
        self.playing = None

    async def open(self, browser, link, device):
        self.visitor = await Visitor.open(browser, "about:blank", device, fake_clock=False)
        self.page = self.visitor.page
        self.page.on("websocket", lambda socket: socket.on("framereceived", self.note))
        self.page.on("pageerror", self.errors.append)
        await self.page.goto(link)
        self.finger = await Finger.on(self.page, rng)
        await self.gives_name(self.name)

    def note(self, message):
        self.frames.append((self.home.place(), cards_in(message)))

    async def look(self):
        await asyncio.sleep(rng.uniform(0.1, 0.5))
        return await self.page.evaluate(LOOK)

    async def reads(self, words):
        while not (found := re.search(words, (await self.look())["words"])):
            pass
        return found[0]

    async def presses(self, command, value=None):
        """Press a button, after a look that is long enough for the guard against slips."""
        button = self.visitor.command(command, value)
        await button.first.wait_for(timeout=0)
        await asyncio.sleep(1.1)
        await button.first.tap()

    async def gives_name(self, name):
        await self.page.locator("#name").fill(name)
        await self.presses("sit", "")

    def play(self):
        self.playing = asyncio.create_task(self._play())

    async def _play(self):
        """Play until the evening is over."""
        while "the evening's Musta Maija!" not in (look := await self.look())["words"]:
            wanted = (each for each in look["buttons"] if each["command"] in ("agree", "show"))
            if button := next(wanted, None) or next_button(look, rng):
                await self.finger.touch(button["x"], button["y"], look["time"])
                await asyncio.sleep(0.3)

    def hidden_cards(self, records):
        """The frames that have cards which no single person on this phone may see."""
        for (number, moves), cards in self.frames:
            lately = [(records[number - 1], moves)]
            if moves < MOVES_IN_TRANSIT:  # The frame may have been sent before this deal.
                lately.append((records[number - 2], None))
            views = [view for record, made in lately for view in self._views(record, made)]
            if cards and not any(cards <= view for view in views):
                yield f"{self.name}'s phone was shown {cards} in game {number}"

    def _views(self, record, moves):
        game = record.game
        if moves is not None and moves < len(game.steps):
            game = game.after(moves)
        seats = [seat for seat, player in enumerate(record.players) if player.name in self.people]
        return [visible(game, seat) for seat in seats or [None]]


async def play_by_keys(screen):
    """A pause before each Enter, or the guard against slips would take it for an echo."""
    while "End of the evening" not in (text := screen.text):
        if "[ Yes" in text:
            press(screen, "[ Yes")
        elif "Your lead" in text or "Your answer" in text:
            screen.send(("a" if "Your lead" in text else "+") + ENTER)
        elif "[ Next game" in text:
            screen.send(ENTER)
        await asyncio.sleep(1.2)


def press(screen, label):
    x, y = screen.find(label)
    screen.send(click(x + 2, y))


class Night:
    """The company, and what has gone wrong for it."""

    def __init__(self, stack, home, pictures):
        self.stack = stack
        self.home = home
        self.pictures = pictures
        self.phones = []
        self.faults = []

    async def run(self):
        phones = await self.gather()
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self.watch_the_clock())
            await self.three_evenings(*phones)
            watching.cancel()

    async def three_evenings(self, aino, ukki):
        await self.evening_begins(aino, ukki)
        await self.home.some_moves()
        serkku = await self.arrives("Serkku", "small")
        say(f"Serkku arrives: {await serkku.reads('At the next deal.*')}")
        serkku.play()
        await self.evening_ends(1, aino, ukki, serkku)

        await ukki.presses("go_home")
        await ukki.presses("yes")
        say(f"Ukki goes home: {await ukki.reads('You have given up.*')}")
        await self.ask_for_another(aino, serkku)
        await self.evening_begins(serkku)
        await aino.presses("open", "menu")
        await aino.presses("share")
        aino.people.append("Mummo")
        await aino.gives_name("Mummo")
        say("Mummo arrives, and shares Aino's phone")
        aino.play()
        await self.home.some_moves()
        self.host.process.kill()
        self.host.process.wait()
        self.host = self.home.terminal("host", "host", "--resume")
        say(f"the host was killed in game {self.home.place()[0]}, and reopens the table")
        await self.evening_ends(2, aino, serkku)

        await serkku.page.context.close()
        await self.ask_for_another(aino)
        waiting_since = time.monotonic()
        await aino.visitor.command("stop_waiting").wait_for()
        waited = time.monotonic() - waiting_since
        say(f"Serkku has closed the page. Play on is offered after {waited:.1f} s")
        if waited > LONGEST_WAIT:
            self.faults.append(f"a wait of {waited:.0f} s could not be ended")
        await aino.presses("stop_waiting")
        await self.evening_begins(aino)
        await self.evening_ends(3, aino)

    async def gather(self):
        seats = "human", "human", "human", "casual"
        options = "--bind", LOOPBACK, "--port", "0", "--match", LOSSES, "--players", *seats
        self.host = self.home.terminal("host", "host", "--watch", *options)
        await until(lambda: "http://" in self.host.text)
        address = re.search(r"mustamaija join (\S+)", self.host.text)[1]
        self.link = re.search(r"http://\S+", self.host.text)[0]
        self.browser = await self.stack.enter_async_context(chromium())
        phones = [await self.arrives("Aino", "short"), await self.arrives("Ukki", "phone")]
        self.terminal = self.home.terminal("Eino", "join", address, "--name", "Eino")
        await until(lambda: all(name in self.host.text for name in ("Aino", "Ukki", "Eino")))
        self.host.send(ENTER)
        return phones

    async def arrives(self, name, device):
        phone = Phone(self.home, name)
        self.phones.append(phone)
        await phone.open(self.browser, self.link, device)
        return phone

    async def evening_begins(self, *phones):
        await until(self.home.is_playing)
        for phone in phones:
            await phone.page.locator(".result").wait_for(state="detached")
            phone.play()
        self.keys = asyncio.create_task(play_by_keys(self.terminal))

    async def evening_ends(self, number, *phones):
        await asyncio.gather(self.keys, *(phone.playing for phone in phones))
        last = self.records("host")[-1]
        score = dict(zip(player_names(last.players), last.score.losses, strict=True))
        say(f"evening {number} ends: {score}")
        for phone in phones:
            if (shown := await phone.page.evaluate(SCORE)) != score:
                self.faults.append(f"{phone.name} sees {shown}")
            if self.pictures:
                await phone.page.screenshot(path=Path(self.pictures) / f"{phone.name}{number}.png")

    async def ask_for_another(self, *phones):
        for label in ("[ End of the evening", "[ Another evening"):
            await until(lambda label=label: label in self.terminal.text)
            while label in self.terminal.text:
                press(self.terminal, label)
                await asyncio.sleep(1.5)
        for phone in phones:
            if await phone.visitor.command("again").count():  # A latecomer is not asked.
                await phone.presses("again")

    async def watch_the_clock(self):
        """Fail with what the screens show, if the table stands still for good."""
        while True:
            before = self.home.place()
            await asyncio.sleep(STUCK_AFTER)
            assert self.home.place() != before, f"stuck:\n{self.host.text}\n{self.terminal.text}"

    def records(self, name):
        """The finished games in someone's History, in the order of play."""
        return sorted(Processes(self.home.folder).history(name), key=lambda record: record.started)

    def check_the_books(self):
        records = self.records("host")
        if self.records("Eino") != records:
            self.faults.append("the terminal's History differs")
        for phone in self.phones:
            self.faults += [*phone.errors, *phone.hidden_cards(records)]
        os.environ["MUSTAMAIJA_HOME"] = str(self.home.folder / "host")
        book = GuestBook(ledger_of_all().finished_evenings, roster())
        for entry, expected in zip(reversed(book.entries), GUESTS, strict=True):
            say(f"the guest book: {entry.verdict}. {entry.score}")
            if {player.name for player in entry.players if player.human} != expected:
                self.faults.append(f"the guest book should have {expected}")
        say(f"{len(records)} games, {sum(len(each.game.steps) for each in records)} moves")


async def main(folder, pictures=None):
    async with AsyncExitStack() as stack:
        night = Night(stack, Home(stack, folder), pictures)
        await night.run()
        night.check_the_books()
    read = [cards for phone in night.phones for _place, cards in phone.frames]
    print(f"frames read: {len(read)}, with {sum(map(len, read))} cards in them")
    print(f"faults: {len(night.faults)}", *night.faults[:20], sep="\n")
    return bool(night.faults)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["MUSTAMAIJA_HOME"]:
        sys.exit(asyncio.run(main(Path(os.environ["MUSTAMAIJA_HOME"]), *sys.argv[1:])))
