"""Quick, careless fingers: `python -m tests.benchmarks.taps [TAPS [PHONES]] [unguarded]`.

Each phone plays whole games by real touches, with a quarter of its processor, against computers at
one of the four speeds. The run ends after TAPS meant taps and as many slips, or on SIGTERM.

A meant tap comes about 0.9 s after a new position (one in twenty within 0.5 s), or 0.15-0.5 s after
the page has shown the previous tap. One that does not land is tried again every 0.7 s.

A slip is a repeat within 0.9 s of a meant tap, a tap on the bottom row from 0.1 s before to 0.4 s
after the table changes, or a stray tap. Stray taps avoid buttons that have long offered a move,
because no page could tell those from meant ones.

`unguarded` turns the page's guard off, to show that the slips would otherwise play moves.
"""

import asyncio
import os
import signal
import sys
import time
from collections import Counter, deque
from itertools import count
from math import log
from random import Random
from tempfile import TemporaryDirectory

from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.storage.settings import PAUSES
from mustamaija_tui.table.updates import Moved, Reset
from tests.net.tables import LoopbackServer, table_file
from tests.web.browser import Visitor, chromium
from tests.web.fingers import LOOK, SHORTEST_GAP, Finger, next_button

TABLES = (
    ("short", "human playful", "duel"),
    ("small", "human playful playful", "traditional"),
    ("short_sideways", "human playful playful playful", "duel"),
    ("doubled", "human playful", "traditional"),
)
RETRY = 0.7
LONGEST_ECHO = 0.9
LATEST_SLIP = 0.4
REACH = 24  # Pixels from which a browser still gives a touch to a button.
LEAST_AT_ONCE = 0.99

# Gives the page `eye`, which tells what it shows and when that changed. Times are in seconds.
EYE = """() => {
  const root = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const now = () => Date.now() / 1000;
  const aspects = {
    position: () => root.dataset.position,
    sheet: () => all("dialog[open]").length,
    picks: () => all("main [aria-pressed=true], [data-command=send]").map((it) => it.value).join(),
    scroll: () => all(".scrolls").map((box) => box.scrollTop).join(),
  };
  const eye = (window.eye = {movedAt: 0, drawnAt: now(), aspects});
  let position = aspects.position();
  const drawPage = draw;
  draw = () => {
    eye.unpainted = true;
    requestAnimationFrame(() => {
      eye.unpainted = false;
      eye.drawnAt = now();
      if (position !== aspects.position()) eye.movedAt = now();
      position = aspects.position();
    });
    drawPage();
  };

  const explain = explainIgnored;
  explainIgnored = (button, reason) => {
    eye.explained = reason;
    explain(button, reason);
  };
  const pause = () => new Promise((resolve) => setTimeout(resolve, 40));
  eye.outcome = async (aspect, before, patience) => {
    for (const end = now() + patience; now() < end; await pause()) {
      if (aspects[aspect]() !== before) return "landed";
      if (eye.explained) return eye.explained;
    }
    return "nothing";
  };
  eye.nextMove = async (before) => {
    for (const end = now() + 3; now() < end && aspects.position() === before; ) await pause();
  };
  let sentAt = 0;
  socket.send = (message) => {
    sentAt = now();
    WebSocket.prototype.send.call(socket, message);
  };
  addEventListener("pointerdown", () => (eye.explained = null));
  eye.answered = async () => {
    do await pause(); while (eye.drawnAt < sentAt && now() < sentAt + 20);
  };
  eye.atRest = async () => {
    for (let before; before !== aspects.scroll(); await pause(), await pause()) {
      before = aspects.scroll();
    }
  };
}"""
SEE = f"""async () => {{
  while (eye.unpainted) await new Promise(requestAnimationFrame);
  return {{
    ...{LOOK},
    ...Object.fromEntries(Object.entries(eye.aspects).map(([name, read]) => [name, read()])),
    movedAt: eye.movedAt,
    drawnAt: eye.drawnAt,
  }};
}}"""


class Referee:
    """Notes every move, resignation or new game that the player did not mean just then."""

    def __init__(self, server, counts):
        self._table = server.room.table
        self._counts = counts
        self.meant = None  # The button of the meant tap that is under way.
        self.touches = deque(maxlen=5)
        self.faults = []
        self._table.listeners.append(self._hear)

    def fault(self, what):
        self.faults.append(what)
        print(what, f"at {time.time() % 1000:.2f}, after", *self.touches, sep="\n  ", flush=True)

    def _hear(self, update):
        game = self._table.game
        command = self.meant["command"] if self.meant else None
        if update == Reset("deal"):
            self._judge("games", command == "again")
        elif isinstance(update, Moved) and game.resigned is not None:
            self._judge("resignations", is_meant=False)
        elif isinstance(update, Moved) and game.steps[-1].turn.seat == 0:
            move = str(game.moves[-1])
            was_shown = command in ("send", "pass") and self.meant["value"] == move
            self._judge("moves", was_shown or (command == "yes" and move == "take"))

    def _judge(self, kind, is_meant):
        self._counts[kind] += 1
        if not is_meant:
            self.fault(f"unmeant: {kind}")


class Player:
    def __init__(self, page, finger, referee, rng, counts):
        self._page = page
        self._finger = finger
        self._referee = referee
        self._rng = rng
        self._counts = counts
        self._position = None  # The latest that the player has acted in.
        self._late_in = None  # The latest position in which a late slip was considered.
        self._way_to_answer = "cheapest"  # It is chosen anew for each position.
        self._aimed_at = None  # Where the latest meant tap landed.
        self._meant_lifted = 0  # When that tap ended.
        self._ready_at = 0  # The earliest time for the next meant tap.

    async def act(self):
        seen = await self._page.evaluate(SEE)
        if await self._maybe_tap_late(seen):
            return
        button = self._choose(seen)
        if not button:
            await self._page.evaluate("(before) => eye.nextMove(before)", seen["position"])
        elif self._slips_now(0.12):
            await self._stray(seen)
        elif button["command"] == "pick" and self._rng.random() < 0.25:
            await self._flick(button, seen)
        else:
            await self._tap_until_it_lands(button, seen)
            while self._slips_now(0.55) and await self._echo():
                pass

    def _choose(self, seen):
        """The button to tap next. None while there is only waiting to do."""
        rng = self._rng
        buttons = {button["command"]: button for button in seen["buttons"]}
        if not seen["sheet"] and "open" in buttons and rng.random() < 0.03:
            return buttons["open"]
        if seen["position"] != self._position:
            self._way_to_answer = rng.choices(("cheapest", "by card", "take"), (6, 3, 1))[0]
        able = self._playable_cards(seen)
        if "aim" in buttons and "send" in buttons and "clear" not in buttons:  # Nothing is picked.
            if self._way_to_answer == "take":
                return buttons["send"]
            if able and (self._way_to_answer == "by card" or "cheapest" not in buttons):
                return rng.choice(able)
        if "clear" in buttons and rng.random() < 0.05:
            return buttons["clear"]
        if "suit" in buttons and not able:
            seen = seen | {"buttons": [it for it in seen["buttons"] if it["command"] != "suit"]}
        return next_button(seen, rng)

    def _playable_cards(self, seen):
        cards = [button for button in seen["buttons"] if button["command"] == "pick"]
        return [card for card in cards if not card["picked"] and "faded" not in card["looks"]]

    # Meant taps.

    async def _tap_until_it_lands(self, button, seen):
        if button["command"] in ("open", "close"):
            aspect = "sheet"
        else:
            aspect = "position" if button["commits"] else "picks"
        at = self._time_to_tap(seen)
        self._referee.meant = button
        for attempt in count(1):
            self._aimed_at = self._point_on(button)
            await self._touch(f"meant {button['command']}", *self._aimed_at, at)
            outcome = await self._page.evaluate(
                "([aspect, before]) => eye.outcome(aspect, before, 20)", [aspect, seen[aspect]]
            )
            if outcome == "landed":
                break
            self._counts[f"lost: {button['command']}, {outcome}"] += 1
            if attempt == 2:
                self._referee.fault(f"two tries lost: {button['command']}, {outcome}")
                break
            at = self._finger.landed + RETRY
        self._referee.meant = None
        self._meant_lifted = self._finger.lifted
        self._counts["meant"] += 1
        if outcome == "landed":
            self._counts[f"landed on try {attempt}"] += 1

    def _time_to_tap(self, seen):
        rng = self._rng
        at = max(seen["drawnAt"], self._finger.lifted) + rng.uniform(0.15, 0.5)
        if seen["position"] != self._position:
            at = max(at, seen["movedAt"] + rng.lognormvariate(log(0.9), 0.35))
        self._position = seen["position"]
        return max(at, self._ready_at)

    def _point_on(self, button):
        x = button["x"] + button["width"] * self._rng.triangular(-0.35, 0.35)
        y = button["y"] + button["height"] * self._rng.triangular(-0.25, 0.25)
        return x, y

    async def _flick(self, card, seen):
        distance = self._rng.choice((-60, 60))
        await self._finger.flick(card["x"], card["y"], distance, self._time_to_tap(seen))
        await self._page.evaluate("eye.atRest()")
        self._counts["flicks"] += 1
        if await self._page.evaluate("eye.aspects.scroll()") != seen["scroll"]:
            self._counts["flicks that scrolled"] += 1
        self._ready_at = max(self._finger.lifted + 0.6, time.time())

    # Slips.

    def _slips_now(self, chance):
        """Whether to slip. Slips are held back whenever they outnumber the meant taps."""
        return self._counts["slips"] <= self._counts["meant"] and self._rng.random() < chance

    async def _echo(self):
        """Repeat the last meant tap, unless it is too long ago. Returns whether it was repeated."""
        earliest = self._finger.lifted + SHORTEST_GAP
        latest = self._meant_lifted + LONGEST_ECHO
        if earliest > latest:
            return False
        x, y = (value + self._rng.uniform(-8, 8) for value in self._aimed_at)
        await self._slip("repeated", x, y, self._rng.uniform(earliest, latest))
        return True

    async def _maybe_tap_late(self, seen):
        """Perhaps tap the bottom row just as the table changed. Returns whether it did."""
        if seen["position"] == self._late_in or not seen["movedAt"]:  # Nothing is dealt yet.
            return False
        self._late_in = seen["position"]
        at = seen["movedAt"] + self._rng.uniform(-0.1, LATEST_SLIP)
        guarded = [button for button in seen["buttons"] if button["commits"]]
        is_finger_free = at > self._finger.lifted + SHORTEST_GAP
        if seen["sheet"] or not (guarded and is_finger_free and self._slips_now(0.8)):
            return False
        await self._slip("late", *self._point_on(self._rng.choice(guarded)), at)
        return True

    async def _stray(self, seen):
        width, height = self._page.viewport_size.values()
        x = self._rng.uniform(0, width)
        y = self._rng.uniform(0, height)
        for button in seen["buttons"]:
            is_across = abs(button["x"] - x) < button["width"] / 2 + REACH
            is_level = abs(button["y"] - y) < button["height"] / 2 + REACH
            if button["commits"] and is_across and is_level:
                return
        await self._slip("stray", x, y, seen["time"])

    async def _slip(self, kind, x, y, at):
        self._counts["slips"] += 1
        self._counts[f"{kind} slips"] += 1
        await self._touch(kind, x, y, at)
        # The player needs a moment to see what the slip did, and the page to show it.
        self._ready_at = self._finger.lifted + self._rng.uniform(0.3, 0.7)
        await self._page.evaluate("eye.answered()")

    async def _touch(self, kind, x, y, at):
        self._referee.touches.append((kind, round(x), round(y), f"{at % 1000:.2f}"))
        await self._finger.touch(x, y, at)


async def play(browser, number, taps, counts, guarded):
    """Play on one phone until the run ends, and return its faults."""
    device, seats, rules = TABLES[(number + number // len(PAUSES)) % len(TABLES)]
    pause = list(PAUSES.values())[number % len(PAUSES)]
    server = LoopbackServer(table_file(seats, rules=PRESETS[rules], web=True), Limits())
    await server.open()
    running = asyncio.create_task(server.room.run(lambda: pause))
    visitor = await Visitor.open(browser, server.own_address.link, device, fake_clock=False)
    await visitor.sit("Aino")
    await visitor.sees("Waiting for the game")
    page = visitor.page
    await page.evaluate(EYE)  # Before the deal, or the first pick might be timed as the deal.
    server.room.start()
    if not guarded:
        await page.evaluate("void (slipOf = () => null)")
    rng = Random(number)
    referee = Referee(server, counts)
    player = Player(page, await Finger.on(page, rng), referee, rng, counts)
    page.on("websocket", lambda _socket: referee.fault("thrown off"))
    while min(counts["meant"], counts["slips"]) < taps and not counts["stopped"]:
        await player.act()
    running.cancel()
    faults = referee.faults + visitor.errors
    await page.context.close()
    await server.close()
    return faults


async def report(counts):
    for minute in count(1):
        await asyncio.sleep(60)
        print(f"{minute} min", dict(sorted(counts.items())), flush=True)


async def main(taps=2000, phones=8, guarded=True):
    counts = Counter()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, counts.update, ["stopped"])
    async with chromium() as browser:
        reporting = asyncio.create_task(report(counts))
        found = await asyncio.gather(
            *(play(browser, number, taps, counts, guarded) for number in range(phones))
        )
        reporting.cancel()
    faults = [fault for each in found for fault in each]
    at_once = counts["landed on try 1"] / counts["meant"]
    print(dict(sorted(counts.items())), f"landed at once: {at_once:.2%}", sep="\n")
    print(f"faults: {len(faults)}", *Counter(map(str, faults)).items(), sep="\n")
    return bool(faults) or at_once < LEAST_AT_ONCE


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdecimal()]
    with TemporaryDirectory() as os.environ["MUSTAMAIJA_HOME"]:
        sys.exit(asyncio.run(main(*numbers, guarded="unguarded" not in sys.argv)))
