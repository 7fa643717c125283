"""The guests' phones and terminals. Each has only what a real one has: a socket and a store."""

import json
import re
from contextlib import suppress
from html import unescape

from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.net.remote import RemoteClient
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.tickets import Ticket
from mustamaija_tui.text.errors import Refusal
from tests.positions import random_move
from tests.web.pages import Page
from tests.web.test_secrecy import cards_in

BUTTON = re.compile(r'<button [^>]*data-command="(\w+)" value="([^"]*)"([^>]*)>')
MARKS = re.compile(r'aria-label="[^":]*: (\d+)/\d+"')
SEAT_LINK = re.compile(r'data-link="([^"]+)"')
IN_THE_BROWSER = ("open", "close")  # The script does these without the host.
NEED_A_SEAT = ("change_seat", "turn_seat")  # The host has a step of its own for these.


class Phone:
    """It does what the page's script does: keeps the store, and reconnects."""

    def __init__(self, evening, name):
        self.evening = evening
        self.name = name
        self._loop = evening.loop
        self._rng = evening.rng
        self.kept = {}
        self._page = None
        self._reading = None

    @property
    def token(self):
        """That of the person whose cards are on show. The menu has it in their seat's link."""
        found = SEAT_LINK.search(self._page.parts["menu"])
        return found[1] if found else None

    @property
    def own_tokens(self):
        people = [self.kept, *self.kept.get("borrowers", ())]
        return {person.get("token") for person in people}

    @property
    def connected(self):
        return bool(self._reading and not self._reading.done() and self._page.frame)

    @property
    def at_the_table(self):
        return self.connected and 'data-key="game"' in self._page.parts["stage"]

    @property
    def watches(self):
        assert self.token in (None, *self.own_tokens), f"{self.name} has a stranger's token"
        return self.token is None

    def steps(self):
        if not self.connected:
            return {self.reload: 6, self.lose: 1, self.open_seat_link: 1}
        return {
            self.use_the_table: 12,
            self.use_the_menu: 8,
            self.share: 1,
            self.go_home: 0.3,
            self.reload: 2,
            self.drop: 1,
            self.leave: 1,
            self.lose: 1,
            self.open_seat_link: 0.3,
        }

    def reload(self, seat=""):
        self.leave()
        self._page = Page(self._loop.finish(self._connect()))
        self._reading = self._loop.start(self._read(self._page, seat))

    def drop(self):
        self._page.socket.transport.abort()
        self._loop.settle()
        self.reload()

    def leave(self):
        if self._page:
            self._loop.finish(self._page.socket.close())

    def lose(self):
        """Its owner opens the table's link in a browser that has never seen it."""
        self.leave()
        self.kept = {}
        self.reload()

    def open_seat_link(self):
        if holder := self.evening.holder_called(self.name):
            self.reload(holder.token)

    def come_back(self):
        """As its page does by itself, unless the host has told it to stay away."""
        if self._page and not self.connected and self._page.frame.get("then") != "stop":
            self.reload()

    def share(self):
        """Someone else asks for a seat on this phone: a new one, or their own if they are away."""
        self._tap("share")
        return self._tap("sit")

    def go_home(self):
        self._tap("go_home")
        self._tap("yes")

    def use_the_table(self):
        return self._tap_any("stage", "poll")

    def use_the_menu(self):
        return self._tap_any("menu", "reactions")

    def go_on(self):
        """Whatever a willing player would do now."""
        offered = dict(reversed(self._buttons("stage", "poll")))  # The first of each kind.
        for command in ("yes", "agree", "come_back", "stop_waiting", "again", "sit", "show"):
            if command in offered:
                return self._tap(command, offered[command])
        if not self._page.frame.get("turn"):
            return None
        if self._page.values("aim"):
            self._tap("cheapest")
        else:
            self._tap("clear")
            self._tap("pick", self._rng.choice(self._page.values("pick")))
            self._tap("suit")
        for move in self._page.values("send"):
            self._tap("send", move)
        return "move"

    def cards_shown(self):
        """A review is left out, as it is of a finished game and shows every card."""
        parts = {name: html for name, html in self._page.parts.items() if name != "review"}
        return cards_in(json.dumps({"parts": parts, "say": self._page.frame.get("say")}))

    def losses(self):
        return tuple(map(int, MARKS.findall(self._page.parts["menu"])))

    def _buttons(self, *parts):
        html = "".join(self._page.parts[part] for part in parts)
        return [
            (command, unescape(value))
            for command, value, rest in BUTTON.findall(html)
            if "aria-disabled" not in rest and command not in IN_THE_BROWSER
        ]

    def _tap_any(self, *parts):
        buttons = self._buttons(*parts)
        if not buttons:
            return None
        command = self._rng.choice(sorted({command for command, _value in buttons}))
        values = [value for each, value in buttons if each == command]
        return self._tap(command, self._rng.choice(values))

    def _tap(self, command, value=""):
        if command == "sit" and not value:
            shares = bool(self.kept.get("borrowers"))
            value = self._rng.choice(self.evening.names) if shares else self.name
        if self.connected:
            self._loop.finish(self._page.tap(command, value))
        return f"{command} {value}"

    async def _connect(self):
        url = self.evening.server.own_address.socket_url
        return await connect(f"{url}?page", proxy=None, ping_interval=None, compression=None)

    async def _read(self, page, seat):
        code = self.evening.server.hosted.page_code
        with suppress(ConnectionClosed):
            await page.send("open", code=code, kept=self.kept, seat=seat)
            while True:
                await page.read()
                page.log.clear()
                self.kept = page.frame.get("kept", self.kept)


class AtASitting:
    """What a person in a terminal can do, whether they are a guest or the host."""

    sitting = None

    def __init__(self, evening, name):
        self.evening = evening
        self.name = name
        self._loop = evening.loop
        self._rng = evening.rng

    @property
    def connected(self):
        return bool(self.sitting and not self.sitting.scene.stopped)

    @property
    def at_the_table(self):
        if not self.sitting:
            return False
        scene = self.sitting.scene
        return bool(scene.position and not scene.stopped and not scene.offline)

    @property
    def watches(self):
        return self.sitting.scene.position.spectator

    def use_a_command(self):
        """Answer the open question, or else pick any offer that is ready."""
        scene = self.sitting.scene
        if scene.question:
            return self._attempt("yes" if self._rng.random() < 0.7 else "no")
        ready = [name for name in scene.offers if scene.allows(name) and name not in NEED_A_SEAT]
        return self._attempt(self._rng.choice(ready)) if ready else None

    def go_on(self):
        """Whatever a willing player would do now."""
        scene = self.sitting.scene
        if scene.question:
            return self._attempt("yes")
        for command in ("agree", "come_back", "stop_waiting", "again"):
            if scene.allows(command):
                return self._attempt(command)
        if scene.draft:
            return self._attempt("play", random_move(scene.draft.view, self._rng))
        return None

    def cards_shown(self):
        view = self.sitting.scene.position.view
        return {*view.hand, *view.table, *(card for known in view.known for card in known)}

    def losses(self):
        return self.sitting.scene.position.losses

    def _attempt(self, command, subject=None):
        with suppress(Refusal, IllegalMove):
            self._loop.do(self.sitting.act, Action(command, subject))
        return command


class Terminal(AtASitting):
    def __init__(self, evening, name):
        super().__init__(evening, name)
        self._ticket = self._staying = self._guest = None

    @property
    def token(self):
        return self._guest.ticket.token

    def steps(self):
        if not self.connected:
            return {self.join: 6, self.watch: 1, self.lose: 1}
        return {self.use_a_command: 16, self.drop: 1, self.leave: 2, self.lose: 1}

    def join(self, watch=False):
        self.leave()
        address = str(self.evening.server.own_address)
        self._ticket = self._ticket or Ticket(address, self.name)
        self._guest = RemoteClient(Ticket(address, self.name, True) if watch else self._ticket)
        self._staying = self._loop.start(self._stay(self._guest))

    def watch(self):
        self.join(watch=True)

    def drop(self):
        if self._guest._link:
            self._guest._link[0].transport.abort()

    def leave(self):
        if self._staying:
            self._loop.do(self._staying.cancel)
        self.sitting = self._staying = None

    def lose(self):
        self.leave()
        self._ticket = None
        self.join()

    def come_back(self):
        if self.sitting and not self.connected:
            self.join()

    async def _stay(self, guest):
        with suppress(Refusal):
            await guest.join()
            self.sitting = Sitting.at(guest)
            await self.sitting.run()
