"""A real pseudo-terminal with a program in it, read as a person would read it."""

import codecs
import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

MUSTAMAIJA = [sys.executable, "-m", "mustamaija_tui"]
ENTER, ESCAPE, LEFT, RIGHT = "\r", "\x1b", "\x1b[D", "\x1b[C"
CTRL_C, CTRL_Q, CTRL_Z = "\x03", "\x11", "\x1a"
PATIENCE = 60  # Seconds before a wait is called a hang.


def click(x, y):
    """What a terminal sends for a click on this cell, counted from 0."""
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


class Terminal:
    def __init__(self, command, size=(80, 24), env=None, cwd=None):
        self.screen = pyte.Screen(*size)
        self.output = ""
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unread = []
        self.fd, self.child_fd = pty.openpty()
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.modes_before = termios.tcgetattr(self.child_fd)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command,
            stdin=self.child_fd,
            stdout=self.child_fd,
            stderr=self.child_fd,
            cwd=cwd,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (env or {}),
            start_new_session=True,
            # As its controlling terminal, this one takes the program along when it closes.
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self.started = time.perf_counter()  # After the fork, which is not its cost.

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)
        os.close(self.child_fd)

    @property
    def text(self):
        """What is on the screen. Output is interpreted only here, which keeps it out of timings."""
        self._stream.feed("".join(self._unread))
        self._unread.clear()
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    @property
    def is_restored(self):
        """Whether typing, the first screen, the mouse and the cursor are as they were before."""
        last = self.output.rfind
        modes = [("1049l", "1049h"), ("1000l", "1000h"), ("25h", "25l")]
        left = all(last(f"[?{after}") > last(f"[?{during}") for after, during in modes)
        return left and termios.tcgetattr(self.child_fd) == self.modes_before

    @property
    def takes_every_key(self):
        return not termios.tcgetattr(self.child_fd)[0] & termios.IXON

    def find(self, text):
        """The column and the row where the text first begins."""
        rows = enumerate(self.text.split("\n"))
        return next((row.index(text), y) for y, row in rows if text in row)

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def read(self, timeout):
        """The next output to arrive, or "" if none does in time."""
        if not select.select([self.fd], [], [], timeout)[0]:
            return ""
        text = self._decoder.decode(os.read(self.fd, 1 << 16))
        self.output += text
        self._unread.append(text)
        return text

    def drain(self, quiet=0.05):
        while self.read(quiet):
            pass

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting:\n{self.text}"
            self.read(0.05)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def seconds_until_output(self, text, since):
        """The time from `since` (a `perf_counter` reading) until `text` is next written."""
        start = len(self.output)
        self.wait_until(lambda: text in self.output[start:])
        return time.perf_counter() - since

    def seconds_to_repaint(self, keys, text=""):
        self.drain()
        self.output = ""  # Adding to megabytes of it would be timed too.
        pressed = time.perf_counter()
        self.send(keys)
        return self.seconds_until_output(text or "\x1b[", pressed)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.drain(0)
        return self.process.returncode
