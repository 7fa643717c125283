"""Living with real terminals: stray bytes, signals and hang-ups. POSIX only."""

import asyncio
import codecs
import io
import os
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from select import select
from threading import Thread
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver


class ForgivingDriver(LinuxDriver):
    _started = False

    def start_application_mode(self) -> None:
        """SIGCONT starts it even if nothing stopped it, which would lose the modes to restore."""
        if not self._started:
            self._started = True
            super().start_application_mode()  # type: ignore[no-untyped-call]

    def stop_application_mode(self) -> None:
        self._started = False
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        """Textual stops at a byte that is not UTF-8, so it reads from a relay that drops those."""
        terminal, (inlet, outlet) = self.fileno, socket.socketpair()
        relay = Thread(target=_relay, args=(terminal, inlet), daemon=True)
        relay.start()
        self.fileno = outlet.fileno()
        try:
            super().run_input_thread()
        finally:
            self.fileno = terminal
            outlet.close()
            relay.join()
            inlet.close()


def _relay(terminal: int, inlet: socket.socket) -> None:
    """Runs until either end is closed."""
    decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
    with suppress(OSError):
        while select([terminal, inlet.fileno()], [], [])[0] == [terminal]:
            if not (typed := os.read(terminal, 4096)):
                break
            inlet.sendall(decode(typed).encode())


class _Screen(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def outlast_hang_ups() -> None:
    """A failed write would end Textual's writing thread, and the app would wait for it for ever."""
    screen = io.BufferedWriter(_Screen(2, "w", closefd=False))
    sys.__stderr__ = io.TextIOWrapper(screen, sys.stderr.encoding, "replace")  # type: ignore[misc]


def exit_on_signals(app: App[None]) -> None:
    """Leaving in good order restores the terminal and ends the bots."""
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        leave = partial(app.exit, return_code=128 + number)
        asyncio.get_running_loop().add_signal_handler(number, leave)
