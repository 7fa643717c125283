"""The full screen in a real pseudo-terminal, treated as terminals and systems treat it."""

import os
import signal
import sys

import psutil

from mustamaija_tui.engine.game import Game
from tests.bots.games import python_command
from tests.platforms import posix_only

pytestmark = posix_only
if sys.platform != "win32":
    import termios

    from tests.terminal import CTRL_Q, MUSTAMAIJA, Terminal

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
    with Terminal(MUSTAMAIJA, env={"NO_COLOR": ""}) as terminal:
        terminal.wait_for("Human against human")
        assert "\x1b[38;2;" in terminal.output or ";38;2;" in terminal.output
        os.write(terminal.fd, b"\xff\xc3\xe4h")
        terminal.wait_for("No games yet")
        os.write(terminal.fd, b"\xe4")
        terminal.send(CTRL_Q)
        assert terminal.wait_for_exit() == 0
        assert "Traceback" not in terminal.output


def test_sigterm_restores_the_terminal_and_ends_a_busy_bot():
    with with_busy_bot() as terminal:
        bot = busy_bot_of(terminal)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 128 + signal.SIGTERM
        assert termios.tcgetattr(terminal.child_fd) == terminal.modes_before
        for left, entered in [("1049l", "1049h"), ("1000l", "1000h"), ("25h", "25l")]:
            assert terminal.output.rindex(f"[?{left}") > terminal.output.rindex(f"[?{entered}")
        terminal.wait_until(lambda: is_gone(bot))


def test_hanging_up_ends_the_game_and_a_busy_bot():
    with with_busy_bot() as terminal:
        bot = busy_bot_of(terminal)
        silence, _unused = os.pipe()
        os.dup2(silence, terminal.fd)  # Closes the terminal's own end.
        assert terminal.wait_for_exit() != 0
        terminal.wait_until(lambda: is_gone(bot))
