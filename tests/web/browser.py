"""A person with a real browser, who finds things on the page as a screen reader would."""

import shutil
from contextlib import asynccontextmanager

import pytest
from axe_playwright_python.async_playwright import Axe

from mustamaija_tui.engine.moves import Lead
from tests.net.tables import PATIENCE

PHONE = {"is_mobile": True, "has_touch": True}
DEVICES = {
    "small": {"viewport": {"width": 320, "height": 568}, **PHONE},
    "phone": {"viewport": {"width": 390, "height": 844}, **PHONE},
    "short": {"viewport": {"width": 390, "height": 664}, **PHONE},
    "zoomed": {"viewport": {"width": 260, "height": 443}, **PHONE},
    "doubled": {"viewport": {"width": 160, "height": 284}, **PHONE},  # The small one at 200%.
    "zoomed_sideways": {"viewport": {"width": 443, "height": 260}, **PHONE},
    "doubled_sideways": {"viewport": {"width": 284, "height": 160}, **PHONE},
    "short_sideways": {"viewport": {"width": 664, "height": 390}, **PHONE},
    "sideways": {"viewport": {"width": 844, "height": 390}, **PHONE},
    "small_sideways": {"viewport": {"width": 568, "height": 320}, **PHONE},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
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
# The page's guard against slips reads this clock. It moves only when told to, and at each press.
_CLOCK = """
window.clock = {now: 0, step: 2000};
performance.now = () => clock.now;
Object.defineProperty(Event.prototype, "timeStamp", {get: () => clock.now});
for (const press of ["pointerdown", "keydown"]) {
  addEventListener(press, () => clock.now += clock.step, true);
}
"""
_MEASURE = """() => {
  const within = document.querySelector("dialog[open]") ?? document.body;
  const shown = (element) => element.checkVisibility() && !element.closest(".unseen");
  const controls = [...within.querySelectorAll("button, input")].filter(shown);
  const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
  const texts = [...within.querySelectorAll("*")].filter(hasText).filter(shown);
  const boxes = controls.map((control) => control.getBoundingClientRect());
  return {
    control: Math.min(...boxes.flatMap((box) => [box.width, box.height])),
    text: Math.min(...texts.map((text) => parseFloat(getComputedStyle(text).fontSize))),
    width: document.documentElement.scrollWidth,
    height: document.documentElement.scrollHeight,
  };
}"""

SIGHT = """() => {
  const inSight = (element) => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    return [left + 6, right - 6].every((x) => [top + 5, bottom - 5].every((y) =>
      element.closest("li, button").contains(document.elementFromPoint(x, y))));
  };
  const faults = [];
  const [hand, led] = [".hand button", ".bout .card:not(.beater)"].map((selector) => {
    const cards = [...document.querySelectorAll(selector)];
    const seen = cards.filter(inSight).length;
    const cued = ["::before", "::after"].some((side) =>
      cards.length && /[▲▼]/.test(getComputedStyle(cards[0].closest(".scrolls"), side).content));
    if (cards.length && !seen) faults.push(`no ${selector} is in sight`);
    if (seen < cards.length && !cued) faults.push(`${selector} is covered with no cue`);
    return [seen, cards.length];
  });
  if (![...document.querySelectorAll(".actions .button:last-child")].every(inSight)) {
    faults.push("the button is covered");
  }
  return {hand, led, faults};
}"""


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


class Visitor:
    def __init__(self, page, taps):
        self.page, self._taps = page, taps
        self.urls, self.errors = [], []
        page.on("request", lambda request: self.urls.append(request.url))
        page.on("websocket", lambda socket: self.urls.append(socket.url))
        page.on("pageerror", self.errors.append)

    @classmethod
    async def open(cls, browser, link, device="phone", locale="en-GB", fake_clock=True, **options):
        options = DEVICES[device] | {"locale": locale, "reduced_motion": "reduce"} | options
        context = await browser.new_context(**options)
        context.set_default_timeout(PATIENCE * 1000)
        await context.add_init_script(_CLOCK if fake_clock else "")
        visitor = cls(await context.new_page(), options.get("has_touch", False))
        await visitor.page.goto(link)
        return visitor

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def command(self, command, value=None):
        """For a player who knows the buttons in any language."""
        valued = "" if value is None else f'[value="{value}"]'
        within = ":is(dialog[open], body:not(:has(dialog[open])))"
        return self.page.locator(f'{within} button[data-command="{command}"]{valued}:visible')

    async def tap(self, target):
        target = self.button(target) if isinstance(target, str) else target
        await (target.tap() if self._taps else target.click())

    async def sees(self, text):
        shown = self.page.locator("main, #offline, #ignored, dialog[open]").get_by_text(text)
        await shown.filter(visible=True).first.wait_for()

    async def sit(self, name):
        await self.page.locator("#name").fill(name)
        await self.tap(self.command("sit"))

    async def build(self, move):
        for led, card in (
            ((None, card) for card in move.cards) if type(move) is Lead else move.pairs
        ):
            if led:
                await self.tap(self.command("aim", led))
            await self.tap(self.command("pick", card))
            await (
                self.command("pick", card)
                .and_(self.page.locator('[aria-pressed="true"]'))
                .wait_for()
            )

    async def measure(self):
        """The smallest control and text on show, and the size of the page, in CSS pixels."""
        return await self.page.evaluate(_MEASURE)

    async def resize(self, device):
        await self.page.set_viewport_size(DEVICES[device]["viewport"])
        await self.page.evaluate("new Promise(requestAnimationFrame)")
        await self.page.locator("html:not([data-offline])").wait_for()  # Its banner covers cards.

    async def sight(self):
        """How many cards of the hand and of the lead are wholly in sight, and what is wrong."""
        return await self.page.evaluate(SIGHT)

    async def faults(self, axe=True):
        """Every way in which the page is too small, too wide, or unfit for a screen reader."""
        size = await self.measure()
        too_wide = size["width"] > self.page.viewport_size["width"]
        faults = [size] if too_wide or size["control"] < 44 or size["text"] < 14 else []
        if not await self.page.locator("dialog[open]").count():
            faults += (await self.sight())["faults"]
        if axe:
            found = (await Axe().run(self.page, options={"resultTypes": ["violations"]})).response[
                "violations"
            ]
            faults += [(it["impact"], it["id"], it["nodes"][0]["html"][:200]) for it in found]
        return [*self.errors, *faults]
