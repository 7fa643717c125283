"""Random keys, clicks, bursts and resizes on every screen, while cards fly and bots think.

The monkey starts the program by its command line and sends it the bytes that a terminal would.
It fails if the program crashes, stops answering, leaves a computer's turn unplayed or shows a
card that the person at the screen may not see. The program runs in this process with no real
terminal, which makes an event much cheaper.
"""

import asyncio
import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from collections import Counter, deque
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import count
from pathlib import Path
from random import Random
from time import monotonic
from unittest.mock import patch

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.geometry import Size

from mustamaija_tui.app.menu_entries import ENTRIES
from mustamaija_tui.cli import main
from tests.terminal import CTRL_C, CTRL_Q, CTRL_Z, ENTER, ESCAPE, LEFT, MUSTAMAIJA, RIGHT, click
from tests.ui.secrets import lines_shown, table_on_show, watch_frames

UP, DOWN, HOME, END, PAGE_UP, PAGE_DOWN = (f"\x1b[{code}" for code in (*"ABHF", "5~", "6~"))
F1, F2, F3, F4, F5 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~"
PALETTE, START, REDO, DELETE, SHIFT_TAB = "\x10", "\x13", "\x19", "\x1b[3~", "\x1b[Z"
RESIGN = "\x12"
MOVING = [UP, DOWN, LEFT, RIGHT, HOME, END, PAGE_UP, PAGE_DOWN, "\t", SHIFT_TAB]
KEYS = [
    *"abcdefghjklmnopqrstuvwxyzACDNXY0123456789[~ä +-!%#=<>*@,:?\x7f",
    *MOVING * 2,
    *[ENTER, ESCAPE] * 5,
    *(F1, F2, F3, F4, F5, START, CTRL_Z, REDO, RESIGN, DELETE, CTRL_C),
]
PLAYING = [*"++- abc1yn", ENTER, ENTER, ENTER, ENTER, CTRL_Z]
JUMPING = [*"nnnn* v", *MOVING[:8], RIGHT, RIGHT, RIGHT]
CHOOSING = [*MOVING, ENTER, ENTER, ENTER, " ", ESCAPE]
# Keys that get somewhere on each screen. Any other screen is taken for a form or a list.
FAVOURITES = {
    "MenuScreen": [*ENTRIES, *"344mnnjhhsso"],
    "TableScreen": [*PLAYING * 3, *"!%=#"],
    "NetworkTable": [*PLAYING * 3, *"!%=#"],
    "HostTable": [*PLAYING * 3, *"!%=#", F5, F5, F5],
    "ExerciseScreen": [*PLAYING, *"!%**<>"],
    "AnalysisScreen": JUMPING,
    "GameOver": [*"nnnndsl", ENTER, RIGHT, DOWN, "v"],
    "HostLobby": [START, START, START, RIGHT, RIGHT, ENTER, "\t", "3"],
    "LobbyScreen": MOVING,
    "GuestsDialog": [*"123", *CHOOSING],
    "Confirm": [*"yn", LEFT, ENTER],
}
SIZES = [*[(80, 24)] * 5, (120, 40), (100, 30), (110, 24), (160, 48)]
NAMES = ("[bold]x[/]", "Äijä", "李", "W" * 200, "a\x1b[31mb", "")
LOOPBACK, GUEST = "127.0.0.1", "Vieras"
INVITATION = r"/\w{4}(?:-\w+){3,}"
OPENINGS = ("menu", "table", "analysis", "crowd", "host", "exercise", "ending", "rated", "join")
OPENINGS += ("menu", "menu")  # It leads to a dozen screens.
EPISODE = 500  # Events.
PATIENCE = 40  # Seconds that one event may take before it is called a freeze.


class Left(Exception):
    """The program has quit."""


class Monkey:
    """For each kind of screen, `visited` counts its events and `searched` its checked frames."""

    def __init__(self, seed, folder):
        self.rng, self.folder = Random(seed), Path(folder)
        self._timing = Random(seed)  # Drawn from as often as the machine's speed has it.
        self.visited, self.searched = Counter(), Counter()
        self.trail = deque(maxlen=25)
        self._ports, self._cleanup = [], ExitStack()

    def launch(self, opening, events):
        """Start the program, and use it until it quits or has had this many events."""
        self._budget, self._failure, self._guest = events, None, None
        self._first_keys, self._invitation, self._roaming = [], None, opening == "menu"
        self._ports.clear()
        with self._cleanup, self._only_loopback(), self._as_terminal() as output:
            command = getattr(self, f"_open_{opening}")()
            command += [
                "--speed",
                "instant" if opening != "analysis" and self._toss(0.6) else "fast",
            ]
            output.truncate(output.seek(0))
            try:
                status = main(command)
            except SystemExit as leaving:
                status = leaving.code
        if status or self._failure:
            details = [path.read_text() for path in self.folder.rglob("last-error.txt")]
            told = [output.getvalue()[-3000:], *details, f"After {command} and {list(self.trail)}"]
            raise AssertionError(
                "\n".join([str(self._failure or f"status {status}"), *told])
            ) from self._failure

    # Places to start that random input would seldom reach by itself.

    def _open_menu(self):
        self._saved_game(self.rng.choice([-1, 9]), into_history=True)
        return []

    def _open_exercise(self):
        rows = [DOWN] * self.rng.randrange(8)
        self._first_keys = self.rng.choice([["4"], ["t", *rows, ENTER], ["5", *rows, ENTER]])
        return []

    def _open_rated(self):
        """From the menu, which continues a rated game that was left unfinished."""
        self._first_keys = [LEFT, "g"]
        return []

    def _open_table(self):
        return ["play", "--seed", self._seed(), "--players", *self._seats(self.rng.randint(2, 3))]

    def _open_crowd(self):
        return ["play", "--match", "2", "--players", *self._seats(self.rng.randint(4, 6))]

    def _open_ending(self):
        return ["play", "--from", self._saved_game(-3), "--players", *self._seats(2)]

    def _open_analysis(self):
        return ["replay", self._saved_game(self.rng.choice([None, 24]))]

    def _open_host(self):
        seats = ["human", "human", *self.rng.choice([[], ["beginner"]])]
        options = [flag for flag in ("--allow-undo", "--allow-hints", "--web") if self._toss(0.7)]
        return ["host", "--bind", LOOPBACK, "--port", "0", "--players", *seats, *options]

    def _open_join(self):
        """With a second seat for a person, the monkey waits in the lobby for the other guest."""
        other = self.rng.choice(["human", "casual"])
        options = f"--headless --allow-undo --allow-hints --speed instant --players human {other}"
        host = self._beside("host", "--bind", LOOPBACK, "--port", "0", *options.split())
        lines = (re.search(rf"{LOOPBACK}:(\d+)({INVITATION})", line) for line in host.stdout)
        address = next(filter(None, lines))
        self._ports.append(int(address[1]))
        self._invitation = address[2] if other == "human" else None
        return ["join", address[0]]

    def _seats(self, count):
        others = [f"human:{self.rng.choice(NAMES)}", "beginner", "casual", "collector"]
        return ["human", *self.rng.choices(others, k=count - 1)]

    def _saved_game(self, moves, into_history=False):
        """A real game between two levels, cut after this many moves."""
        arena = ["arena", "beginner", "casual", "--games", "1", "--jobs", "1"]
        main([*arena, "--seed", self._seed(), "--records", str(self.folder)])
        path = self.folder / "game-1.json"
        whole = json.loads(path.read_text())
        cut = {field: whole[field] for field in ("format", "rules", "players", "start")}
        path = path.replace(self.folder / "cut.json")
        path.write_text(json.dumps(cut | {"moves": whole["moves"][:moves]}))
        if into_history:  # The computers play a last move, or the person leaves at once.
            seats = ["beginner" if moves < 0 else "human", "casual"]
            with patch.object(sys, "stdin", io.StringIO()):
                main(
                    ["play", "--plain", "--speed=instant", "--from", str(path), "--players", *seats]
                )
        return str(path)

    def _seed(self):
        return str(self.rng.randrange(10_000))

    def _toss(self, chance):
        return self.rng.random() < chance

    # The surroundings.

    def _beside(self, *arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE):
        """Another copy of the program, with a home of its own. It ends with this launch."""
        env = os.environ | {"MUSTAMAIJA_HOME": str(self.folder / "beside")}
        process = subprocess.Popen(
            [*MUSTAMAIJA, *arguments], stdin=stdin, stdout=stdout, stderr=stdout, env=env, text=True
        )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    def _invite_guest(self):
        """Once the screen shows an invitation, a guest joins and plays from a script."""
        if not self._ports or self._guest:
            return False
        if not self._toss(20 / self._budget):  # The lobby gets its share of the events first.
            return False
        if self._screen_name == "HostLobby":
            found = re.search(INVITATION, "\n".join(self._seen))
        else:  # The monkey is a guest itself.
            found = self._invitation and [self._invitation]
        if found:
            script = self.folder / "guest.txt"
            lines = self.rng.choices(["a 0", "take", "yes", "undo"], [9, 9, 2, 1], k=500)
            script.write_text("\n".join(lines))
            joining = "join", f"{LOOPBACK}:{self._ports[-1]}{found[0]}", "--plain", "--name", GUEST
            with script.open() as typed:
                self._guest = self._beside(*joining, stdin=typed, stdout=subprocess.DEVNULL)
        return bool(found)

    @contextmanager
    def _only_loopback(self):
        """Whatever is typed, tables open on loopback, and only the monkey's own are joined."""
        bind, connect, look_up = socket.socket.bind, socket.socket.connect, socket.getaddrinfo

        def bind_to_loopback(sock, _address):
            bind(sock, (LOOPBACK, 0))
            self._ports.append(sock.getsockname()[1])

        def connect_to_own(sock, address):
            if address[0] != LOOPBACK or address[1] not in self._ports:
                raise ConnectionRefusedError
            connect(sock, address)

        def look_up_loopback(host, *more, **options):
            if host != LOOPBACK:
                raise socket.gaierror
            return look_up(host, *more, **options)

        with (
            patch.multiple(socket.socket, bind=bind_to_loopback, connect=connect_to_own),
            patch.object(socket, "getaddrinfo", look_up_loopback),
        ):
            yield

    @contextmanager
    def _as_terminal(self):
        """The app runs headless with the monkey as its pilot. Yields what the program prints."""
        run, output, size = App.run_async, io.StringIO(), self.rng.choice(SIZES)
        output.isatty = lambda: True

        def run_headless(app, **_options):
            return run(app, headless=True, size=size, auto_pilot=self._use)

        def spinning(*_signal):
            raise SystemExit("froze in a busy loop")

        self._cleanup.callback(
            signal.signal, signal.SIGPROF, signal.signal(signal.SIGPROF, spinning)
        )
        self._cleanup.callback(signal.setitimer, signal.ITIMER_PROF, 0)
        with (
            patch.object(App, "run_async", run_headless),
            patch.object(sys, "stdin", output),
            patch("pyperclip.copy"),
            patch("textual.screen.UPDATE_PERIOD", 0.3),  # Drawing frames is most of the cost.
            redirect_stdout(output),
            redirect_stderr(output),
            chdir(self.folder),  # Exported games go to the current folder.
        ):
            yield output

    # Using the app.

    async def _use(self, pilot):
        self.app, self._clock, self._threads = pilot.app, 0, set(threading.enumerate())
        frames = watch_frames(self.app)
        try:
            with suppress(Left):
                for key in self._first_keys:
                    await self._in_time(self._send(key))
                if self._favourites is JUMPING and self._toss(0.8):
                    await self._wait_for_thinking()
                for number in range(self._budget):
                    self.visited[self._screen_name] += 1
                    await self._in_time(self._one_event(number))
                    assert not any(frames), f"showed {next(filter(None, frames))}"
                    self.searched.update([self._screen_name] * len(frames))
                    frames.clear()
                await self._in_time(self._see_computers_move())
                await self._in_time(self._quit())
        except Exception as failure:
            self._failure = failure
            self.app._exit_renderables.clear()
            raise SystemExit(1) from failure  # Nothing gentler would end a frozen app.

    @property
    def _screen_name(self):
        return type(self.app.screen).__name__

    @property
    def _favourites(self):
        return FAVOURITES.get(self._screen_name, CHOOSING)

    async def _in_time(self, step):
        signal.setitimer(signal.ITIMER_PROF, PATIENCE)
        try:
            async with asyncio.timeout(PATIENCE):
                await step
        except TimeoutError:
            raise AssertionError("froze:\n" + "\n".join(self._lines())) from None

    async def _one_event(self, number):
        """The first events are all favourites, or the monkey would soon wander from the opening."""
        rng = self.rng
        roll = rng.random() * (0.56 if number < self._budget / 4 else 1)
        if number % 8 == 0 or self.app.screen is not self._screen_seen:  # Looking is slow.
            self._screen_seen, self._seen = self.app.screen, self._lines()
        if self._invite_guest():
            with suppress(TimeoutError):  # The screen may be one that does not list the guests.
                async with asyncio.timeout(PATIENCE / 4):
                    while self._guest.poll() is None and GUEST not in "".join(self._lines()):
                        await self._settle(0.1)
        if self._roaming and number % 16 == 15:  # Or the first game would keep it from the rest.
            for key in (F4, "y"):
                await self._send(key)
        elif roll < 0.015 and "Table" in self._screen_name:
            await self._send(RESIGN)
            await self._send("y")
        elif roll < 0.08 and self.app.screen.is_modal:
            await self._send(rng.choice([ESCAPE, ESCAPE, "y"]))
        elif roll < 0.56:
            await self._send(rng.choice(self._favourites))
        elif roll < 0.69:
            await self._send(rng.choice(KEYS), hastily=self._toss(0.3))
        elif roll < 0.80:
            await self._send(self._click())
        elif roll < 0.88:
            await self._send(_mouse(35, self._somewhere()))
        elif roll < 0.90:
            start, end = self._somewhere(), self._somewhere()
            for part in (_mouse(0, start), _mouse(32, end), _mouse(0, end, "m")):
                await self._send(part)
        elif roll < 0.92:
            await self._send(_mouse(rng.choice([2, 64, 65]), self._somewhere()))
        elif roll < 0.96:
            keys = rng.choices([*KEYS, *self._favourites, self._click(), self._click()], k=5)
            await self._send(*keys, hastily=True)
        elif roll < 0.97:
            await self._use_palette()
        elif roll < 0.98:
            await self._send(*[rng.choice(self._favourites)] * 8, hastily=True)
        elif roll < 0.985:
            await self._send(rng.randbytes(4).decode(errors="ignore"), hastily=True)
        elif roll < 0.99:
            await self._resize()
        elif roll < 0.999:
            await self._settle(0.1)  # Long enough for cards to fly.
        else:
            await self._send(*rng.choices(KEYS, k=3), CTRL_Q, *rng.choices(KEYS, k=3), hastily=True)

    async def _use_palette(self):
        """Type, and in the same write click on rows that the typing may have taken away."""
        rng = self.rng
        await self._send(PALETTE, *rng.choice(["", "", "", "e", "qu"]))
        await self._settle(rng.choice([0, 0.3, 0.3]))
        width, height = self.app.size
        rows = [click(width // 2, rng.randrange(height // 6, height * 3 // 4)) for _n in range(4)]
        keys = rng.choices([*"ze\x7f", *rows, PAGE_DOWN, DOWN, ENTER], k=4)
        await self._send(rng.choice("zh"), *keys, hastily=True)
        await self._send(rng.choice([ENTER, ESCAPE, ESCAPE]))

    async def _resize(self):
        """A terminal that is too small gets a few keys, and is then made larger."""
        if self._toss(0.3):
            await self._resize_to(*(self.rng.randint(1, self.rng.choice([3, n])) for n in (90, 30)))
            await self._send(*self.rng.choices(KEYS, k=3))
        await self._resize_to(*self.rng.choice(SIZES))

    async def _resize_to(self, width, height):
        self.trail.append((width, height))
        size = self.app._driver._size = Size(width, height)
        self.app.post_message(events.Resize(size, size))
        while self.app.screen.outer_size != size:
            await self._settle(0.005)

    async def _wait_for_thinking(self):
        """Until the verdicts are in, which is when no new thread has been seen for a while."""
        busy_at = monotonic()
        while monotonic() < busy_at + 0.6:
            await self._settle(0.02)
            if set(threading.enumerate()) - self._threads:
                busy_at = monotonic()

    async def _see_computers_move(self):
        table = table_on_show(self.app)
        if record := table and table.record:
            seat = record.game.state.to_move
            if seat is not None and not record.players[seat].human:
                while table.record.game is record.game and table_on_show(self.app) is table:
                    await self._settle(0.02)

    async def _quit(self):
        for _press in range(3):
            await self._send(CTRL_Q)
        while self.app._exit:  # The last press was the one that did it, and leaving takes a moment.
            await self._settle(0.01)
        raise AssertionError("Ctrl+Q does not quit:\n" + "\n".join(self._lines()))

    def _lines(self):
        return lines_shown(self.app) if self.app.screen_stack else []

    def _somewhere(self):
        """A cell, most often one with a letter, a digit or a suit in it."""
        lines, (width, height) = self._seen, self.app.size
        for _try in range(self.rng.choice([1, 30, 30, 30])):
            x, y = self.rng.randrange(width), self.rng.randrange(height)
            if y < len(lines) and re.match(r"[\w♣♦♥♠◂▸]", lines[y][x:]):
                break
        return x, y

    def _click(self):
        return click(*self._somewhere())

    async def _send(self, *inputs, hastily=False):
        """In one write. Unless it comes `hastily`, it is stamped a second after the last one."""
        self.trail.append(inputs)
        self._clock += 1
        for text in filter(None, inputs):
            parser = XTermParser()
            for event in [*parser.feed(text), *parser.feed("")]:
                event.time += 0 if hastily else self._clock
                event.set_sender(self.app)
                self.app.post_message(event)
        await self._settle()

    async def _settle(self, seconds=0):
        """Until the app has taken its input and the loop is idle. Some calls draw a frame too."""
        app, loop, taken = self.app, asyncio.get_running_loop(), []
        await asyncio.sleep(seconds)
        app.call_later(taken.append, True)
        for turn in count():
            await asyncio.sleep(0 if loop._ready or taken else 0.001)
            if not app.is_running:
                raise Left
            if taken and (not loop._ready or turn > 200):
                break
        if self._timing.random() < 0.12:
            app.screen._on_timer_update()


def _mouse(button, cell, ending="M"):
    return f"\x1b[<{button};{cell[0] + 1};{cell[1] + 1}{ending}"


def episode(seed, folder, events=EPISODE):
    """Returns the monkey. The seed chooses the opening, used again whenever the program quits."""
    monkey = Monkey(seed, folder)
    with patch.dict(os.environ, MUSTAMAIJA_HOME=str(folder), LANG="C.UTF-8", TERM="xterm-256color"):
        while (left := events - monkey.visited.total()) > 0:
            monkey.launch(OPENINGS[seed % len(OPENINGS)], left)
    return monkey
