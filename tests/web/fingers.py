"""Touches in real time on a slowed phone, and a simple player to aim them."""

import asyncio
import os
import time

SLOWDOWN = float(os.environ.get("SLOWDOWN", "4"))  # A busy machine is slow enough with 1.
SHORTEST_GAP = 0.1  # Seconds from one touch to the next.
LOOK = """(() => {
  const usable = [...document.querySelectorAll("button:not([aria-disabled])")];
  const buttons = usable.flatMap((button) => {
    const whole = button.getBoundingClientRect();
    // A person aims at the part of a button that is not scrolled out of sight.
    const box = (button.closest(".scrolls, dialog") ?? button).getBoundingClientRect();
    const top = Math.max(whole.top, box.top);
    const height = Math.min(whole.bottom, box.bottom) - top;
    const {left, width} = whole;
    const [x, y] = [left + width / 2, top + height / 2];
    const {value, className: looks, dataset: {command}} = button;
    const commits = "commits" in button.dataset;
    const picked = button.getAttribute("aria-pressed") === "true";
    const isHalfInSight = width && height >= whole.height / 2;
    const shown = isHalfInSight && button.contains(document.elementFromPoint(x, y));
    return shown ? [{command, value, looks, picked, commits, x, y, width, height}] : [];
  });
  return {buttons, time: Date.now() / 1000, words: document.querySelector("main").innerText};
})()"""


class Finger:
    """A touch carries the time at which it landed, however late the phone gets to it."""

    def __init__(self, session, rng):
        self.session = session
        self._rng = rng
        self.landed = 0
        self.lifted = 0

    @classmethod
    async def on(cls, page, rng):
        session = await page.context.new_cdp_session(page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        # With no sound card, playing silence would take as much processor as the page.
        await page.evaluate(
            "AudioContext = class { async resume() {} }; audio?.close(); audio = null"
        )
        return cls(session, rng)

    async def touch(self, x, y, at):
        await self._stroke([(x, y)], at)

    async def flick(self, x, y, distance, at):
        """Swipe up, or down for a negative distance, and let go while still moving."""
        await self._stroke([(x, y - distance * step / 4) for step in range(5)], at)

    async def _stroke(self, path, at):
        self.landed = max(at, self.lifted + SHORTEST_GAP)
        duration = self._rng.uniform(0.06, 0.15)
        self.lifted = self.landed + duration
        events = []
        for index, (x, y) in enumerate(path):
            kind = "touchMove" if index else "touchStart"
            events.append((kind, [{"x": x, "y": y}], self.landed + duration * index / len(path)))
        events.append(("touchEnd", [], self.lifted))
        # The finger does not wait for the page, or a slow page would turn a tap into a long press.
        async with asyncio.TaskGroup() as sending:
            for kind, points, when in events:
                await asyncio.sleep(when - time.time())
                event = {"type": kind, "touchPoints": points, "timestamp": when}
                sending.create_task(self.session.send("Input.dispatchTouchEvent", event))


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
