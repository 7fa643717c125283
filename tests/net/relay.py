"""What lies between a guest and a table on the loopback address: a bad network, or a proxy."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from tests.net.tables import LOOPBACK


class Relay:
    """`passes(data, to_host)` gives what gets through. Less than all breaks the connection."""

    def __init__(self, table, passes=lambda data, to_host: data, tls=None):
        self.passes = passes
        self.cuts = 0
        self.table, self._tls = table, tls
        self._writers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, LOOPBACK, 0, ssl=self._tls)
        port = self._server.sockets[0].getsockname()[1]
        self.address = replace(self.table, port=port, secure=bool(self._tls))
        return self

    async def __aexit__(self, *_error):
        self._server.close()
        self.cut()

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _connect(self, from_guest, to_guest):
        with suppress(OSError, asyncio.CancelledError):
            self._writers.add(to_guest)
            from_host, to_host = await asyncio.open_connection(LOOPBACK, self.table.port)
            self._writers.add(to_host)
            await asyncio.gather(
                self._carry(from_guest, to_host, True), self._carry(from_host, to_guest, False)
            )
        to_guest.close()

    async def _carry(self, reader, writer, to_host):
        try:
            while data := await reader.read(65536):
                passed = self.passes(data, to_host)
                writer.write(passed)
                if passed != data:
                    self.cuts += 1
                    self.cut()
                    break
        finally:
            writer.close()
