"""One person at the menu of either front end, so that a scenario can be run against both.

They go by what they read, and use only keys, clicks and typed lines.
"""

import asyncio
import io
import re
import sys
from contextlib import asynccontextmanager
from dataclasses import replace
from queue import Queue

from mustamaija_tui.engine.cards import DECK
from mustamaija_tui.plain.session import run_plain
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.text.cards import rank_name, suit_name
from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen
from mustamaija_tui.ui.screens.history.screen import HistoryScreen
from mustamaija_tui.ui.screens.menu import MenuScreen
from tests.ui.driver import PATIENCE, SETTINGS, using
from tests.ui.secrets import cards_shown


def _settings():
    return replace(load_settings()[0], speed="instant", characters=SETTINGS.characters)


class AtTheScreen:
    def __init__(self, person):
        self._person = person

    @property
    def text(self):
        return " ".join(self._person.text.split())

    @property
    def cards(self):
        return cards_shown(self._person.lines)

    async def choose(self, key):
        await self._person.press(key)

    async def to_menu(self):
        await self._person.press("f4")
        await self.look_again()

    async def look_again(self):
        """Until the reading and judging that these screens do in the background is done."""
        workers, readers = self._person.app.workers, (MenuScreen, HistoryScreen, AnalysisScreen)
        await self._person.wait_until(lambda: not any(isinstance(w.node, readers) for w in workers))

    async def notice(self, text):
        await self._person.wait_until(lambda: text in self.text)

    async def notice_gone(self, text):
        await self._person.wait_until(lambda: text not in self.text)

    async def answer(self, yes):
        await self._person.press("y" if yes else "n")

    async def reply(self, text):
        await self._person.press(*text, "enter")

    async def skip_lesson(self):
        await self._person.press(">")

    async def sit_at(self, _number, place):
        await self._person.click(self._person.find(f" {place} "))
        await self._person.press("enter")

    async def pick(self, label, name):
        for _ in range(10):
            row = self._person.find(f" {label}  ")[1]
            if re.search(rf"◂ +{name} +▸", self._person.lines[row]):
                return
            await self._person.click((40, row))
        raise AssertionError(f"{label} has no {name}")

    async def write(self, label, text):
        row = self._person.find(f" {label.replace('Name in seat', 'Seat')}  ")[1]
        await self._person.click((70, row))
        await self._person.press("end", "ctrl+u", *text, "enter")

    async def start(self, rated=False):
        await self._person.click("[ Start a rated game ]" if rated else "[ Start ]")

    async def with_newest_game(self, command):
        await self._person.press({"review": "v"}.get(command, command[0]))
        await self.look_again()

    async def go_to_move(self, number):
        await self._person.press("home", *["right"] * number)

    async def view_all_hands(self):
        while "View: all hands" not in self.text:
            await self._person.press("v")

    async def ask_for_everything(self):
        """The screen shows all that it will at once."""

    async def branch_before_this_move(self):
        await self._person.press("t")


class InLines(io.StringIO):
    """This is also the program's standard input. `text` is what was said since the last step."""

    def __init__(self, capsys):
        super().__init__()
        self._capsys, self._lines, self._asked = capsys, Queue(), Queue()
        self.text = ""

    def readline(self, _limit=-1):
        self._asked.put(True)
        return self._lines.get()

    def close_input(self):
        self._lines.put("")

    async def listen(self):
        await asyncio.to_thread(self._asked.get, timeout=PATIENCE)
        self.text += self._capsys.readouterr().out

    async def _type(self, *lines):
        self.text = ""
        for line in lines:
            self._lines.put(f"{line}\n")
            await self.listen()

    @property
    def cards(self):
        found = [
            f"{rank} of {suit}"
            for suit, ranks in _BY_SUIT.findall(self.text)
            for rank in ranks.split(", ")
        ]
        said = " ".join([self.text, *found]).replace("Maija of", "queen of")
        return {card for card in DECK if re.search(rf"\b{_plainly(card)}", said)}

    async def choose(self, key):
        await self._type(key)

    async def to_menu(self):
        await self._type("menu")

    async def look_again(self):
        await self._type("help")

    async def notice(self, text):
        if text not in self.text:
            await self.look_again()
        assert text in self.text

    async def notice_gone(self, text):
        await self.look_again()
        assert text not in self.text

    async def answer(self, yes):
        await self._type("yes" if yes else "no")

    reply = choose

    async def skip_lesson(self):
        await self._type("next")

    async def sit_at(self, number, _place):
        await self._type(number)

    async def pick(self, label, name):
        await self._type(f"{label}:", name)

    write = pick

    async def start(self, rated=False):
        await self._type("g" if rated else "")

    async def with_newest_game(self, command):
        await self._type("1", command[0])

    async def go_to_move(self, number):
        await self._type(number)

    async def view_all_hands(self):
        await self._type("view", "all hands")

    async def ask_for_everything(self):
        await self._type("last", "hands", "table", "memory", "summary")

    async def branch_before_this_move(self):
        await self._type("play")


_BY_SUIT = re.compile(r"(clubs|diamonds|hearts|spades) ((?:\w+, )*\w+)[;.]")


def _plainly(card):
    return f"{rank_name(card.rank)} of {suit_name(card.suit)}"


@asynccontextmanager
async def at_the_screen(_monkeypatch, _capsys):
    settings = _settings()
    kept = {name: getattr(settings, name) for name in ("name", "opponent", "rated", "last_table")}
    async with using(offer_tutorial=settings.offer_tutorial, **kept) as person:
        visitor = AtTheScreen(person)
        await visitor.look_again()
        yield visitor


@asynccontextmanager
async def in_lines(monkeypatch, capsys):
    visitor = InLines(capsys)
    monkeypatch.setattr(sys, "stdin", visitor)
    running = asyncio.create_task(asyncio.to_thread(run_plain, _settings(), []))
    try:
        await visitor.listen()
        yield visitor
    finally:
        visitor.close_input()
        await running
