"""The Windows smoke test: `python -m tests.benchmarks.windows PYTHON.EXE`.

It installs the committed project with that Windows Python by the README's commands, and then uses
the installed program. The full screen is not tried, because Wine's console garbles its picture.

On any other system than Windows it runs under Wine, and needs two things:

- A Windows Python, such as `micromamba create --platform win-64 -c conda-forge python=3.11 -p DIR`
  less its `lib` folder, which hides `Lib`. Python 3.12 calls a function that Wine 8 lacks.
- `pip install ziglang`. Zig's Windows build does not run in Wine 8, so this system's compiles the
  search core for Windows, and the install is handed the result. It also compiles the one function
  of `bcryptprimitives.dll`, which Wine 8 lacks and the `cryptography` package needs.
"""

import io
import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import tarfile
import traceback
from ast import literal_eval
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.record_file import read_record
from tests.positions import random_game

WINE = [] if sys.platform == "win32" else ["wine"]
LOOPBACK, PATIENCE = "127.0.0.1", 1800
PLAIN = ["--plain", "--speed", "instant"]
TEXT = {"encoding": "utf-8", "errors": "replace"}
RANDOM_BYTES = """
char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long n) {
    return SystemFunction036(to, n);
}
"""
DEAL = 5
GAME = random_game(DEAL, 2, Game.dealt(DEAL, 2).rules)


class Machine:
    """Each `user` has a data folder of their own."""

    def __init__(self, folder):
        self.folder = folder
        self.program = [*WINE, folder / ".venv/Scripts/mustamaija.exe"]
        self.variables = os.environ | {"LANGUAGE": "en", "PYTHONPATH": "", "WINEDEBUG": "-all"}

    def call(self, command, typed="", user="player"):
        done = subprocess.run(
            command, input=typed, capture_output=True, timeout=PATIENCE, **self._options(user)
        )
        assert done.returncode == 0, f"{command} failed:\n{done.stdout[-2000:]}{done.stderr}"
        return done.stdout

    def run(self, *arguments, typed="", user="player"):
        return self.call([*self.program, *map(str, arguments)], typed, user)

    @contextmanager
    def running(self, *arguments, user):
        """It ends by being killed, as when its window is closed."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen([*self.program, *arguments], **pipes, **self._options(user)) as it:
            watchdog = Timer(PATIENCE, it.kill)
            watchdog.start()
            try:
                yield it
            finally:
                watchdog.cancel()
                it.kill()

    def games(self, user, kind):
        return [read_record(path).game for path in self.folder.glob(f"{user}/games/{kind}/*.json")]

    def _options(self, user):
        return {"cwd": self.folder, "env": self.variables | {"MUSTAMAIJA_HOME": user}, **TEXT}


def read_until(process, pattern):
    said = ""
    while not (found := re.search(pattern, said)):
        line = process.stdout.readline()
        assert line, f"it stopped before saying {pattern}:\n{said}"
        said += line
    return found


def typed(moves):
    return "".join(f"{move}\n" for move in moves)


def install(machine, python):
    source = subprocess.check_output(["git", "archive", "HEAD"], cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(source)) as archive:
        archive.extractall(machine.folder, filter="data")
    if WINE:
        compile_for_windows(machine)
    machine.call([*WINE, python, "-m", "venv", ".venv"])
    machine.call([*WINE, machine.folder / ".venv/Scripts/pip.exe", "install", "."])
    if WINE:
        folder = machine.folder / ".venv/Lib/site-packages/cryptography/hazmat/bindings"
        shutil.copy(machine.folder / "bcryptprimitives.dll", folder)
    assert "mustamaija" in machine.run("--version")


def compile_for_windows(machine):
    """The build's compiler is then a command that only copies the library to where it is wanted."""
    flags = literal_eval(re.search("FLAGS = (.*)", (machine.folder / "setup.py").read_text())[1])
    zig = [sys.executable, "-m", "ziglang", "cc", "-target", "x86_64-windows-gnu", "-s", *flags]
    machine.call([*zig, *machine.folder.glob("mustamaija_tui/bots/native/*.c"), "-o", "core.dll"])
    machine.call([*zig, "-x", "c", "-", "-ladvapi32", "-o", "bcryptprimitives.dll"], RANDOM_BYTES)
    copy = "import shutil, sys; shutil.copy('core.dll', sys.argv[-1])"
    machine.variables["CC"] = f'.venv/Scripts/python.exe -c "{copy}"'


def a_plain_game_in_finnish(machine):
    seats = "--players", "human", "human"
    lines = typed(["säännöt", *GAME.moves])
    said = machine.run("play", *PLAIN, "--lang=fi", "--seed", DEAL, *seats, typed=lines)
    assert machine.games("player", "finished") == [GAME]
    assert "Pääse eroon korteistasi." in said
    assert json.loads(machine.run("stats", "--json"))["games"] == 1


def saving_and_resuming(machine):
    """The game is left once by `quit` and once by a kill."""
    seats, moves = ("--players", "human", "human"), GAME.moves
    machine.run("play", *PLAIN, "--seed", DEAL, *seats, typed=typed([*moves[:3], "quit"]), user="a")
    assert machine.games("a", "unfinished") == [GAME.after(3)]
    with machine.running("resume", *PLAIN, user="a") as game:
        print(f"\n{moves[3]}", file=game.stdin, flush=True)
        read_until(game, r"Your \w+:\nPlayer \d (leads|passes|beats|takes)")
    machine.run("resume", *PLAIN, typed=typed(moves[4:]), user="a")
    assert (machine.games("a", "finished"), machine.games("a", "unfinished")) == ([GAME], [])


def a_hint_into_a_pipe(machine):
    machine.run("play", *PLAIN, "--seed", DEAL, "--record", "open.json", user="b")
    hint = machine.run("hint", "open.json")
    assert re.search("[♣♦♥♠]", hint), hint


def the_full_screen_is_refused_in_a_pipe(machine):
    try:
        machine.run()
    except AssertionError as refused:
        assert "mustamaija --plain" in str(refused)
    else:
        raise AssertionError("it was not refused")


def the_arena_plays_the_moves_that_it_plays_here(machine):
    arena = ["arena", "master", "casual", "--games", "4", "--seed", "1", "--jobs", "2", "--records"]
    machine.run(*arena, "there")
    here = [sys.executable, "-P", "-m", "mustamaija_tui", *arena, "here"]
    machine.call(here)
    played = [
        [read_record(path).game for path in sorted((machine.folder / place).glob("*.json"))]
        for place in ("there", "here")
    ]
    assert len(played[0]) == 4
    assert played[0] == played[1]


def a_host_with_a_guest_after_connections_that_were_reset(machine):
    table = "--bind", LOOPBACK, "--port", "0", "--players", "human", "beginner"
    with machine.running("host", "--headless", "--speed=instant", *table, user="host") as host:
        address = read_until(host, rf"{LOOPBACK}:(\d+)/\S+")
        for _reset in range(20):
            with socket.create_connection((LOOPBACK, int(address[1]))) as rude:
                linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
                rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        # Whichever of the two lines does not fit the turn is refused, and does no harm.
        machine.run("join", address[0], *PLAIN, typed="a0\ntake\n" * 100, user="guest")
        read_until(host, "is left with Maija")
    assert machine.games("guest", "finished") == machine.games("host", "finished") != []


CHECKS = (
    a_plain_game_in_finnish,
    saving_and_resuming,
    a_hint_into_a_pipe,
    the_full_screen_is_refused_in_a_pipe,
    the_arena_plays_the_moves_that_it_plays_here,
    a_host_with_a_guest_after_connections_that_were_reset,
)


def passes(check, *arguments):
    try:
        check(*arguments)
    except (AssertionError, subprocess.TimeoutExpired):
        traceback.print_exc()
        result = "FAILED"
    else:
        result = "passed"
    print(f"{result}: {check.__name__.replace('_', ' ')}", flush=True)
    return result == "passed"


def main(python):
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        machine = Machine(Path(folder))
        if not passes(install, machine, Path(python).resolve()):
            return 1
        return sum(not passes(check, machine) for check in CHECKS)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
