"""An error is planted in the running program, and the player must be able to go on."""

import asyncio
import json
import signal
import socket
import subprocess
import sys

import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.engine.game import Game
from tests.platforms import posix_only

if sys.platform != "win32":
    from tests.terminal import CTRL_Q, MUSTAMAIJA, Terminal

PLAY = ["play", "--seed", str(next(n for n in range(9) if Game.dealt(n).start.leader == 0))]
# The program, in which the first move that anyone plays is followed by a piece of mischief.
SABOTAGED = """
import asyncio, sys, threading
from mustamaija_tui.cli import main
from mustamaija_tui.engine.game import Game

def fail(): raise ZeroDivisionError("planted")
async def fail_in_a_task(): fail()
def spin():
    while True: pass

def play(game, move, play=Game.play):
    Game.play, loop = play, asyncio.get_running_loop()
    if sys.modules.get("textual"):
        from textual.app import active_app
        app = active_app.get()
    global kept
    kept = {mischief}
    return play(game, move)

Game.play = play
sys.exit(main(sys.argv[1:]))
"""
ANYWHERE = [
    "loop.call_soon(fail)",
    "loop.create_task(fail_in_a_task())",
    "loop.call_soon(threading.Thread(target=fail).start)",
]


def sabotaged(mischief, *arguments):
    return [sys.executable, "-c", SABOTAGED.format(mischief=mischief), *arguments]


def assert_details_kept(home, shown):
    details = home / "cache" / "last-error.txt"
    assert str(details) in shown
    assert "ZeroDivisionError: planted" in details.read_text()
    details.unlink()
    assert "Traceback" not in shown


@posix_only
@pytest.mark.parametrize(
    "mischief", ["app.focused.call_later(fail)", "app.run_worker(fail_in_a_task())", ANYWHERE[1]]
)
def test_the_screen_is_restored_and_the_game_goes_on_though_keys_keep_coming(mischief, home):
    with Terminal(sabotaged(mischief, *PLAY, "--players", "human", "human")) as terminal:
        terminal.wait_for("Player 1, it is your turn")
        terminal.send(" a")
        terminal.wait_for("You will lead")
        terminal.send("\r" + "bcde" * 25)
        assert terminal.wait_for_exit() == 1
        assert terminal.is_restored
        last_words = terminal.output.rpartition("[?1049l")[2]
    assert "To go on, run: mustamaija resume" in last_words
    assert_details_kept(home, last_words)
    resumed = subprocess.run([*MUSTAMAIJA, "resume", "--plain"], input=b"", capture_output=True)
    assert b"Player 2 is next" in resumed.stdout


@posix_only
@pytest.mark.parametrize("mischief", ANYWHERE)
def test_plain_mode_does_not_go_on_waiting_for_a_line(mischief, home):
    with Terminal(sabotaged(mischief, *PLAY, "--plain")) as terminal:
        terminal.send("a 0\r")
        assert terminal.wait_for_exit() == 1
    assert "To go on, run: mustamaija resume --plain" in terminal.output
    assert_details_kept(home, terminal.output)


@posix_only
@pytest.mark.parametrize(
    ("mischief", "status"),
    [("app.focused.call_later(asyncio.Event().wait)", 0), ("loop.call_soon(spin)", 143)],
)
def test_a_stuck_screen_can_be_left(mischief, status):
    hurried = f"setattr(sys.modules['mustamaija_tui.ui.terminal'], '_LONGEST_EXIT', 1), {mischief}"
    with Terminal(sabotaged(f"{hurried}, app.bell()", *PLAY)) as terminal:
        terminal.wait_for("Your lead")
        terminal.send("a\r")
        terminal.wait_until(lambda: "\a" in terminal.output)
        terminal.process.send_signal(signal.SIGTERM) if status else terminal.send(CTRL_Q * 2)
        assert terminal.wait_for_exit() == status
        assert terminal.is_restored
        assert "Traceback" not in terminal.output


def test_a_program_gets_an_error_object_even_if_the_details_cannot_be_kept(
    home, monkeypatch, capsys
):
    home.mkdir()
    (home / "cache").touch()
    monkeypatch.setattr("mustamaija_tui.cli.levels.run", lambda _args: 1 / 0)
    assert main(["levels", "--json"]) == 1
    error = json.loads(capsys.readouterr().out)["error"]
    assert error["code"] == "unexpected_error"
    assert "The error was: ZeroDivisionError" in error["message"]


def test_trouble_with_one_connection_stops_nothing(monkeypatch):
    async def serve():
        with socket.socket() as unconnected:
            asyncio.get_running_loop().call_soon(unconnected.shutdown, socket.SHUT_WR)
            await asyncio.sleep(0)
        await asyncio.sleep(0)

    monkeypatch.setattr("mustamaija_tui.cli.levels.run", lambda _args: asyncio.run(serve()))
    assert main(["levels"]) == 0
