"""A person with a real browser. The table is a canvas, so its text is read from the socket."""

import asyncio
import json
import shutil
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qs, urlsplit

import psutil
import pyte
import pytest

from tests.net.tables import PATIENCE, until

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
# Chromium makes no connections of its own, and finds no host but the loopback address.
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@asynccontextmanager
async def chromium():
    playwright = pytest.importorskip("playwright.async_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on PATH")
    async with (
        playwright.async_playwright() as driver,
        await driver.chromium.launch(executable_path=path, args=_FLAGS) as browser,
    ):
        yield browser


def guest_programs(processes=None):
    """Those of the processes, by default this one's children, that still run a guest's table."""
    running = []
    for process in processes or psutil.Process().children():
        with suppress(psutil.Error):
            if "mustamaija_tui.ui.network.browser" in process.cmdline():
                running.append(process)
    return running


class Visitor:
    def __init__(self, page, taps):
        self.page, self._taps = page, taps
        self.screen = pyte.Screen(1, 1)
        self.urls, self.errors = [], []
        page.on("request", lambda request: self.urls.append(request.url))
        page.on("pageerror", self.errors.append)
        page.on("websocket", self._watch)

    @classmethod
    async def open(cls, browser, link, device, locale="en-GB"):
        page = await browser.new_page(**device, locale=locale)
        visitor = cls(page, device.get("has_touch", False))
        await page.goto(link)
        return visitor

    @property
    def lines(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def wait_for(self, *texts):
        try:
            await until(lambda: any(text in self.text for text in texts))
        except TimeoutError:
            raise AssertionError(f"gave up waiting for {texts}:\n{self.text}") from None

    async def click(self, text, then):
        """Click or tap the text until `then()`. Right after a resize the text may still move."""
        while not then():
            await self.wait_for(text)
            await self._still()
            x, y = spot = self._find(text)
            canvas = self.page.locator(".xterm-screen")
            width, height = await canvas.evaluate("it => [it.clientWidth, it.clientHeight]")
            position = {"x": x * width / self.screen.columns, "y": y * height / self.screen.lines}
            await (canvas.tap if self._taps else canvas.click)(position=position)
            try:
                await asyncio.wait_for(until(then), PATIENCE / 4)
            except TimeoutError:
                assert self._find(text) != spot, f"clicking {text!r} did nothing:\n{self.text}"

    def shows(self, text):
        return lambda: text in self.text

    async def _still(self):
        """Until the browser has drawn a few frames in which the table did not change."""
        seen = None
        while seen != (seen := self.text):
            for _frame in range(10):
                await self.page.evaluate("new Promise(requestAnimationFrame)")

    def _find(self, text):
        """The middle of the lowest place that shows it."""
        for y, line in reversed(list(enumerate(self.lines))):
            if text in line:
                return line.index(text) + len(text) / 2, y + 0.5
        return None

    def _watch(self, socket):
        self.urls.append(socket.url)
        size = parse_qs(urlsplit(socket.url).query)
        screen = self.screen = pyte.Screen(int(size["width"][0]), int(size["height"][0]))
        stream = pyte.ByteStream(screen)

        def sent(frame):
            match json.loads(frame):
                case ["resize", size]:
                    screen.resize(size["height"], size["width"])
                    screen.erase_in_display(2)

        socket.on("framesent", sent)
        socket.on("framereceived", lambda frame: isinstance(frame, bytes) and stream.feed(frame))
