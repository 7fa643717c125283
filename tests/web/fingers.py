"""Touches in real time on a slowed phone, and a simple player to aim them."""

import asyncio
import os
import time

SLOWDOWN = float(os.environ.get("SLOWDOWN", "4"))  # A busy machine is slow enough with 1.
LOOK = """(() => {
  const usable = [...document.querySelectorAll("button:not([aria-disabled])")];
  const buttons = usable.flatMap((button) => {
    const {left, top, width, height} = button.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const {value, className: looks, dataset: {command}} = button;
    const picked = button.getAttribute("aria-pressed") === "true";
    const shown = width && button.contains(document.elementFromPoint(x, y));
    return shown ? [{command, value, looks, picked, x, y, width, height}] : [];
  });
  return {buttons, time: Date.now() / 1000, words: document.querySelector("main").innerText};
})()"""


class Finger:
    """A touch carries the time at which it landed, however late the phone gets to it."""

    def __init__(self, session, rng):
        self.session, self._rng, self.lifted = session, rng, 0

    @classmethod
    async def on(cls, page, rng):
        session = await page.context.new_cdp_session(page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        # With no sound card, playing silence would take as much processor as the page.
        await page.evaluate("AudioContext = class { resume() {} }; audio?.close(); audio = null")
        return cls(session, rng)

    async def touch(self, x, y, at):
        at = max(at, self.lifted + 0.1)
        self.lifted = at + self._rng.uniform(0.06, 0.15)
        for kind, points, when in (("Start", [{"x": x, "y": y}], at), ("End", [], self.lifted)):
            await asyncio.sleep(when - time.time())
            event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": when}
            await self.session.send("Input.dispatchTouchEvent", event)


def next_button(look, rng):
    """Leads any card's suit, and beats what it can. None while there is nothing to do."""
    buttons = {button["command"]: button for button in look["buttons"]}
    for command in ("close", "yes", "again", "come_back", "cheapest"):
        if command in buttons:
            return buttons[command]
    if "suit" in buttons and rng.random() < 0.5:
        return buttons["suit"]
    cards = [button for button in look["buttons"] if button["command"] == "pick"]
    return buttons.get("send") or (rng.choice(cards) if cards else None)
