"""The full screen in a real pseudo-terminal, treated as terminals and systems treat it."""

import os
import re
import signal
import sys

import psutil
import pytest

from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.settings_writer import save_settings
from tests.bots.games import python_command
from tests.platforms import posix_only

pytestmark = posix_only
if sys.platform != "win32":
    from tests.terminal import CTRL_Q, MUSTAMAIJA, Terminal, click

BUSY = (
    "import signal as s; s.signal(s.SIGHUP, s.SIG_IGN); s.signal(s.SIGTERM, s.SIG_IGN); s.pause()"
)
BOT_LEADS = str(next(seed for seed in range(9) if Game.dealt(seed).start.leader == 1))


def busy_bot_of(terminal):
    game = psutil.Process(terminal.process.pid)
    terminal.wait_until(game.children)
    return game.children()[0]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def with_busy_bot():
    bot = "exec:" + python_command("-c", BUSY)
    return Terminal([*MUSTAMAIJA, "play", "--seed", BOT_LEADS, "--players", "human", bot])


def test_bytes_that_are_not_utf8_are_ignored_and_cost_no_key():
    save_settings(offer_tutorial=False)
    with Terminal(MUSTAMAIJA, env={"NO_COLOR": ""}) as terminal:
        terminal.wait_for("Human against human")
        assert "\x1b[38;2;" in terminal.output or ";38;2;" in terminal.output
        os.write(terminal.fd, b"\xff\xc3\xe4h")
        terminal.wait_for("No games yet")
        os.write(terminal.fd, b"\xe4")
        terminal.send(CTRL_Q)
        assert terminal.wait_for_exit() == 0
        assert "Traceback" not in terminal.output


def test_kittys_keyboard_protocol_stays_off_and_a_key_in_its_form_is_still_one_key():
    ctrl_shift_x = "\x1b[120;6u"
    with Terminal(MUSTAMAIJA) as terminal:
        terminal.wait_for("What is your name?")
        terminal.send(f"Äi{ctrl_shift_x}jä")
        terminal.wait_for("Äijä")
        terminal.send(CTRL_Q)
        assert terminal.wait_for_exit() == 0
        assert not re.search(r"\x1b\[[<>=]\d*u", terminal.output)


def test_sigterm_restores_the_terminal_and_ends_a_busy_bot():
    with with_busy_bot() as terminal:
        bot = busy_bot_of(terminal)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 128 + signal.SIGTERM
        assert terminal.is_restored
        terminal.wait_until(lambda: is_gone(bot))


def test_a_sigcont_while_quitting_does_not_open_the_screen_again():
    """Closing a terminal sends one, and a player may do that right after pressing the key."""
    with Terminal(MUSTAMAIJA) as terminal:
        terminal.wait_for("Quit")
        terminal.send(CTRL_Q)
        terminal.wait_until(lambda: "[?1049l" in terminal.output)
        terminal.process.send_signal(signal.SIGCONT)
        assert terminal.wait_for_exit() == 0
        assert terminal.is_restored


def test_a_suspended_game_gives_the_terminal_back_and_then_goes_on():
    with Terminal([*MUSTAMAIJA, "play", "--players", "human", "human"]) as terminal:
        terminal.wait_for("Show my cards")
        terminal.process.send_signal(signal.SIGTSTP)
        process = psutil.Process(terminal.process.pid)
        terminal.wait_until(lambda: process.status() == psutil.STATUS_STOPPED)
        terminal.drain(0)
        assert terminal.is_restored
        terminal.process.send_signal(signal.SIGCONT)
        # Until the game has taken the keyboard again, the terminal keeps Ctrl+Q for itself.
        terminal.wait_until(lambda: terminal.takes_every_key)
        terminal.send(CTRL_Q)
        terminal.wait_for("It is saved")
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 128 + signal.SIGTERM
        assert terminal.is_restored


def test_hanging_up_ends_the_game_and_a_busy_bot():
    with with_busy_bot() as terminal:
        bot = busy_bot_of(terminal)
        silence, _unused = os.pipe()
        os.dup2(silence, terminal.fd)  # Closes the terminal's own end.
        assert terminal.wait_for_exit() != 0
        terminal.wait_until(lambda: is_gone(bot))


def test_a_click_on_a_palette_row_that_typing_has_just_removed_is_ignored():
    save_settings(offer_tutorial=False)
    with Terminal(MUSTAMAIJA) as terminal:
        terminal.wait_for("Human against human")
        terminal.send("\x10")
        terminal.wait_for("Type a command")
        x, y = terminal.find("Type a command")
        terminal.send("z" + click(x, y + 2) + click(x, y + 9) + "z" * 30 + "\x1b[6~")
        terminal.wait_for("No such command here.")
        terminal.send("\x15history" * 5 + CTRL_Q)
        assert terminal.wait_for_exit() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not copy with xclip")
def test_a_failing_xclip_neither_writes_on_the_screen_nor_is_called_a_success(tmp_path):
    xclip, tried = tmp_path / "xclip", tmp_path / "tried"
    xclip.write_text(f"#!/bin/sh\necho no display >&2\n: > {tried}\nexit 1\n")
    xclip.chmod(0o755)
    env = {"PATH": str(tmp_path), "DISPLAY": ":unused", "WAYLAND_DISPLAY": ""}
    with Terminal([*MUSTAMAIJA, "host", "--bind", "127.0.0.1", "--port", "0"], env=env) as terminal:
        terminal.wait_for("Copy")
        terminal.send(click(*terminal.find("Copy")))
        terminal.wait_until(tried.exists)
        terminal.wait_for("If it is not there")
        assert "no display" not in terminal.output
