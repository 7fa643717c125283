"""Using the app as a person does: by reading the screen, pressing keys and clicking."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual._xterm_parser import XTermParser
from textual.keys import _character_to_key
from textual.message import Message

from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.language import set_language
from mustamaija_tui.ui.app import MustamaijaApp
from mustamaija_tui.ui.screens.table import TableScreen
from tests.pictures import screen_strips
from tests.positions import record_of

SETTINGS = Settings(speed="instant", offer_tutorial=False, characters="unicode")
PATIENCE = 60  # Seconds before a wait is called a hang.


class Person:
    """Time stands still for them: `press` and `click` are a second apart unless `hastily`."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._clock = Message().time + 1e6  # Ever ahead of the clock that stamps positions.

    @property
    def lines(self):
        return [strip.text for strip in screen_strips(self.app)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def read(self, selector):
        """The words within one widget, as running text."""
        x, y, width, height = self.app.screen.query_one(selector).region
        strips = screen_strips(self.app)[y : y + height]
        return " ".join(" ".join(strip.crop(x, x + width).text for strip in strips).split())

    async def settle(self):
        """Until messages have bubbled and been painted. A running game may never fall quiet."""
        for _ in range(2):
            for _ in range(100):
                await asyncio.sleep(0)
                nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
                if not any(node.message_queue_size for node in nodes):
                    break
            await self.pilot.pause(0)

    async def press(self, *keys, hastily=False):
        for key in keys:
            await self._post(_key_event(key), 0.01 if hastily else 1)

    async def burst(self, *keys):
        """Keys that all arrive before the app has dealt with the first."""
        for key in keys:
            event = _key_event(key)
            event.time = self._clock = self._clock + 0.001
            self.app.post_message(event)
        await self.settle()

    async def send_bytes(self, data):
        """Whatever keys the bytes come to, once those that are not UTF-8 have been dropped."""
        parser = XTermParser()
        for event in [*parser.feed(data.decode(errors="ignore") or "\0"), *parser.feed("")]:
            await self._post(event, 0.001)

    async def type(self, text):
        await self.press(*text)

    def find(self, text):
        """The middle of the lowest place where the screen shows the text."""
        for y, line in reversed(list(enumerate(self.lines))):
            if text in line:
                return cell_len(line[: line.index(text)]) + cell_len(text) // 2, y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    async def mouse(self, kind, where, button=1, gap=1):
        x, y = self.find(where) if isinstance(where, str) else where
        await self._post(kind(None, x, y, 0, 0, button, False, False, False, x, y), gap)

    async def click(self, where, button=1, gap=1):
        where = self.find(where) if isinstance(where, str) else where
        await self.mouse(events.MouseDown, where, button, gap)
        await self.mouse(events.MouseUp, where, button, 0)

    async def hold(self, key, seconds, delay=0.5):
        """The key once, and after the keyboard's `delay` thirty times a second."""
        await self.press(key)
        for gap in [delay] + [1 / 30] * int((seconds - delay) * 30):
            await self._post(_key_event(key), gap)

    async def hover(self, where):
        await self.mouse(events.MouseMove, where, 0)

    async def drag(self, source, target):
        target = self.find(target) if isinstance(target, str) else target
        await self.mouse(events.MouseDown, source)
        await self.mouse(events.MouseMove, target)
        await self.mouse(events.MouseUp, target)

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.wait_until(lambda: self.app.screen.outer_size == (width, height))

    async def wait_until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await self.settle()
        except TimeoutError:
            raise AssertionError(f"gave up waiting:\n{self.text}") from None
        await self.settle()

    async def wait_for(self, *texts):
        """Until any of the texts is on the screen."""
        await self.wait_until(lambda: any(text in self.text for text in texts))

    async def _post(self, event, gap):
        event.time = self._clock = self._clock + gap
        self.app.post_message(event)
        await self.settle()


def _key_event(key):
    name = key if len(key) > 1 or key.isalnum() else _character_to_key(key)
    return events.Key(name, key if len(key) == 1 else None)


@asynccontextmanager
async def using(first=None, size=(80, 24), language="en", **settings):
    """The app, open on the menu or on the screen that `first` makes."""
    set_language(language)
    app = MustamaijaApp(replace(SETTINGS, language=language, **settings), first)
    with patch("pyperclip.copy"):  # The clipboard of whoever runs the tests is their own.
        async with app.run_test(size=size) as pilot:
            person = Person(pilot)
            await person.settle()
            yield person
            app.workers.cancel_all()  # As quitting does, before the widgets go.


@asynccontextmanager
async def sitting_at(game, *kinds, seats=None, **options):
    """A person at the table. With `seats=[0]` the other people never move by themselves."""
    table = Table(record_of(game, *kinds))
    async with using(
        lambda: TableScreen(Sitting.at(LocalClient(table, seats))), **options
    ) as person:
        yield person, table
