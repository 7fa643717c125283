"""One browser's process, and the relay between the two.

textual-serve's own relay starts the process through a shell, cannot end one that hangs and prints
over the host's screen, so only its browser half is used. The process speaks Textual's web driver
protocol: packets of a kind byte, a four-byte length and the payload, after a line of greeting.
If the table turns the visitor away, the process prints the code of that instead.
"""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from websockets import ConnectionClosed

import mustamaija_tui
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.protocol import decode
from mustamaija_tui.storage.tickets import Ticket

VISITOR_VARIABLE = "MUSTAMAIJA_VISITOR"
_PROGRAM = "mustamaija_tui.ui.network.browser"
_LARGEST = {"width": 240, "height": 80}
_GREETING = b"__GANGLION__"
_DATA, _META = b"D", b"M"


class Visitor(msgspec.Struct):
    ticket: Ticket
    language: str


class Terminal:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def run(self, visitor: Visitor, size: Mapping[str, object]) -> None:
        """Until the browser or the process leaves."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", _PROGRAM),
            cwd=Path(mustamaija_tui.__file__).parent.parent,
            env=_environment(visitor, _bounded(size)),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
        )
        assert process.stdin and process.stdout
        relays = [
            asyncio.create_task(self._relay_input(process.stdin)),
            asyncio.create_task(self._relay_output(process.stdout)),
        ]
        try:
            await asyncio.wait(relays, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for relay in relays:
                relay.cancel()
            with suppress(ProcessLookupError):
                process.kill()
            await asyncio.wait(relays)
            await process.communicate()

    async def _relay_input(self, stdin: asyncio.StreamWriter) -> None:
        """Only keys, clicks and the size get through; anything malformed ends the visit."""
        with suppress(ConnectionClosed, OSError, ValueError):
            async for data in self._connection:
                match decode(data, list[Any]):
                    case ["stdin", str(keys)]:
                        stdin.write(_packet(_DATA, keys.encode()))
                    case ["resize", dict(size)]:
                        meta = {"type": "resize", **_bounded(size)}
                        stdin.write(_packet(_META, json.dumps(meta).encode()))
                await asyncio.wait_for(stdin.drain(), 10)

    async def _relay_output(self, stdout: asyncio.StreamReader) -> None:
        """Only what is drawn gets through: no file is delivered and no link is opened."""
        with suppress(ConnectionClosed, EOFError):
            if (first := (await stdout.readline()).strip()) != _GREETING:
                self._connection.dismiss(first.decode(errors="replace")[:40])
                return
            while True:
                head = await stdout.readexactly(5)
                payload = await stdout.readexactly(int.from_bytes(head[1:], "big"))
                if head[:1] == _DATA:
                    await self._connection.send(payload)


def _packet(kind: bytes, payload: bytes) -> bytes:
    return kind + len(payload).to_bytes(4, "big") + payload


def _bounded(size: Mapping[str, object]) -> dict[str, int]:
    try:
        return {side: max(1, min(int(str(size[side])), most)) for side, most in _LARGEST.items()}
    except (KeyError, ValueError):
        return {"width": 80, "height": 24}


def _environment(visitor: Visitor, size: Mapping[str, int]) -> dict[str, str]:
    """The visitor's secrets go here because a command line is visible to every user."""
    hosts_own = ("TEXTUAL", "NO_COLOR", "LINES")
    return {name: value for name, value in os.environ.items() if not name.startswith(hosts_own)} | {
        VISITOR_VARIABLE: msgspec.json.encode(visitor).decode(),
        "MUSTAMAIJA_HOME": os.devnull,  # No file can be read or made under it.
        "TEXTUAL_DRIVER": f"{_PROGRAM}:BrowserDriver",
        "TEXTUAL_COLOR_SYSTEM": "truecolor",
        "COLUMNS": str(size["width"]),
        "ROWS": str(size["height"]),
    }
