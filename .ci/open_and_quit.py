"""Run a shell command in a terminal, wait for the game's menu, and quit as a player would."""

import os
import pty
import re
import signal
import sys
import termios
from contextlib import suppress

MENU = re.compile(rb"\x1b\[\?1049h.*Quit", re.DOTALL)  # The full screen, and then its footer.
CTRL_Q = b"\x11"
MOST_SECONDS = 600

child, terminal = pty.fork()
if not child:
    settings = {"TERM": "xterm-256color", "LANGUAGE": "en", "LC_ALL": "C.UTF-8"}
    os.execvpe("bash", ["bash", "-c", sys.argv[1]], os.environ | settings)
termios.tcsetwinsize(terminal, (24, 80))
signal.signal(signal.SIGALRM, lambda *_: os.killpg(child, signal.SIGKILL))
signal.alarm(MOST_SECONDS)

shown, opened = b"", False
with suppress(OSError):  # Linux reports the end of a terminal's output as an error.
    while output := os.read(terminal, 65536):
        shown += output
        if not opened and (opened := bool(MENU.search(shown))):
            os.write(terminal, CTRL_Q)
if os.waitpid(child, 0)[1] or not opened:
    sys.exit(f"The game did not open and close. It showed:\n{shown.decode(errors='replace')}")
