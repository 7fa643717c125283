"""The page's talk with the host, with no browser: what its script would send, and be sent."""

import asyncio
import json
import re
from html import unescape

from websockets import ConnectionClosed

from tests.net import tables


async def get(server, path, headers=""):
    reader, writer = await asyncio.open_connection(tables.LOOPBACK, server.hosted.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {tables.LOOPBACK}\r\n{headers}\r\n".encode())
    head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
    writer.close()
    return int(head.split()[1]), body


class Page:
    """`log` has every message as it came."""

    def __init__(self, socket):
        self.socket = socket
        self.parts, self.frame, self.log, self.said = {}, {}, [], []

    @classmethod
    async def open(cls, net, server, code=None, seat="", **kept):
        page = cls(await net.socket(server, "?page"))
        code = code or getattr(server, "hosted", server).page_code
        await page.send("open", code=code, kept=kept, seat=seat)
        await page.read()
        return page

    @property
    def kept(self):
        return self.frame["kept"]

    @property
    def text(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self._in_sight)).split())

    @property
    def _in_sight(self):
        return self.parts["poll"] + self.parts["stage"]

    def values(self, command, attributes=""):
        pattern = f'data-command="{command}" value="([^"]*)"[^>]*{attributes}'
        return re.findall(pattern, self._in_sight)

    @property
    def picked(self):
        return self.values("pick", 'aria-pressed="true"')

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def tap(self, command, value="", position=None):
        position = self.frame.get("position", 0) if position is None else position
        await self.send("tap", command=command, value=value, position=position)

    async def commit(self):
        """Press the bright button, once every earlier tap has shown on it."""
        muted = not self.kept["muted"]
        await self.tap("sound", "off" if muted else "on")
        await self.until(lambda: self.kept["muted"] == muted)
        await self.tap("send", *self.values("send"))

    async def read(self):
        async with asyncio.timeout(tables.PATIENCE):
            self.log.append(await self.socket.recv())
        self.frame = json.loads(self.log[-1])
        self.parts |= self.frame["parts"]
        if logged := self.frame.get("logged"):
            self.parts["log"] = self.parts["log"].replace("<ol reversed>", f"<ol reversed>{logged}")
        self.said += self.frame.get("say", [])

    async def until(self, condition):
        async with asyncio.timeout(tables.PATIENCE):
            while not condition():
                await self.read()

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def farewell(self):
        """The last words, and whether the script is to connect again."""
        try:
            await self.until(lambda: False)
        except ConnectionClosed:
            return self.text, self.frame.get("then")

    async def move(self, rng):
        """A whole suit led, or the cheapest defence."""
        position = self.frame["position"]
        if self.values("aim"):
            await self.tap("cheapest")
        else:
            await self.tap("pick", rng.choice(self.values("pick")))
            await self.tap("suit")
        await self.commit()
        await self.until(lambda: self.frame["position"] > position)
