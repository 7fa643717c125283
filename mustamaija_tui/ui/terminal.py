"""Living with real terminals: stray bytes, signals and hang-ups. POSIX only."""

import asyncio
import codecs
import os
import signal
import socket
import sys
from contextlib import suppress
from select import select
from threading import Thread

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver


class ForgivingDriver(LinuxDriver):
    """Textual stops at a byte that is not UTF-8, so it reads through a relay that drops those."""

    def run_input_thread(self) -> None:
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


def exit_on_signals(app: App[None]) -> None:
    """Leaving in good order restores the terminal and ends the bots."""

    def leave(number: signal.Signals) -> None:
        if not sys.__stderr__ or not sys.__stderr__.isatty():  # Hung up: writing would fail.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        app.exit(return_code=128 + number)

    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        asyncio.get_running_loop().add_signal_handler(number, leave, number)
