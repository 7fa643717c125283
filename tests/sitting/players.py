"""One player at a table, in any front end, so that a scenario can be run against them all.

Each goes by what they read, and does a command by its key, its word or its button.
"""

import os
import sys
from contextlib import asynccontextmanager

from mustamaija_tui.plain.game import PlainTable
from mustamaija_tui.sitting.commands import COMMANDS, IN_PLAY, WAYS_ON
from tests.plain.test_network import Listener


class AtTheScreen:
    def __init__(self, person):
        self._person = person

    async def reads(self, words):
        await self._person.wait_until(lambda: words in " ".join(self._person.text.split()))

    async def on_offer(self):
        await self._person.click("Help")
        await self._person.click("→")
        listed = self._person.text
        await self._person.press("escape")
        return {name for name, it in IN_PLAY.items() if f"  {it.label} " in listed}

    async def does(self, command):
        keys = self._person.app.keymap.keys("send" if command in WAYS_ON else command)
        await self._person.press(keys[0])

    async def answers(self, yes):
        await self._person.click("[ Yes" if yes else "[ No")

    async def picks_first_card(self):
        await self._person.press("a")

    async def sends(self):
        await self._person.press("enter")

    async def is_offered_the_cheapest_defence(self):
        return "Cheapest defence" in self._person.text

    async def asks_for_the_cheapest_defence(self):
        await self._person.press("+")


class InLines:
    def __init__(self, listener):
        self._listener = listener

    async def reads(self, words):
        await self._listener.hears(words)

    async def on_offer(self):
        self._listener.heard = ""
        self._listener.types("help")
        await self.reads("quit: ")
        return {name for name, it in IN_PLAY.items() if it.about in self._listener.heard}

    async def does(self, command):
        self._listener.types(COMMANDS[command].words or {"again": "yes", "show_cards": ""}[command])

    async def answers(self, yes):
        self._listener.types("yes" if yes else "no")

    async def picks_first_card(self):
        self._listener.types("a")

    async def sends(self):
        self._listener.types("0")

    async def is_offered_the_cheapest_defence(self):
        await self.on_offer()
        return "cheapest: " in self._listener.heard

    async def asks_for_the_cheapest_defence(self):
        self._listener.types("cheapest")


class OnThePage:
    def __init__(self, page):
        self._page = page

    async def reads(self, words):
        await self._page.sees(words)

    async def on_offer(self):
        html = "".join(self._page.parts.values())
        return {name for name in IN_PLAY if f'data-command="{name}"' in html}

    async def does(self, command):
        await self._page.tap(command)

    async def answers(self, yes):
        if poll := self._page.values("agree"):
            await self._page.tap("agree" if yes else "disagree", *poll)
        else:
            await self._page.tap("yes" if yes else "no")
        await self._page.until(lambda: not (self._page.values("yes") or self._page.values("agree")))

    async def picks_first_card(self):
        await self._page.tap("pick", self._page.values("pick")[0])

    async def sends(self):
        await self._page.commit()

    async def is_offered_the_cheapest_defence(self):
        return bool(self._page.values("cheapest"))

    async def asks_for_the_cheapest_defence(self):
        await self._page.tap("cheapest")


@asynccontextmanager
async def reading_lines(sitting, monkeypatch, capsys):
    reader, writer = os.pipe()
    with os.fdopen(reader) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        listener = Listener(writer, capsys)
        listener.console.at_keyboard = True
        listener.starts(PlainTable(listener.console, sitting).sit())
        yield InLines(listener)
        await listener.quits()
        os.close(writer)
