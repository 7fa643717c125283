"""Tables and guests for tests. Every table listens on the loopback address only."""

import asyncio
import json
from contextlib import AsyncExitStack
from random import Random

from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.encryption import GuestChannel
from mustamaija_tui.net.host_key import new_host_key
from mustamaija_tui.net.invitation import pin_in, secret_in
from mustamaija_tui.net.limits import REPORT_BYTES, Limits
from mustamaija_tui.net.options import HostingOptions
from mustamaija_tui.net.protocol import VERSION
from mustamaija_tui.net.remote import RemoteClient
from mustamaija_tui.storage.hosted_tables import Holder, TableFile
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.storage.tickets import Ticket, new_token
from mustamaija_tui.table.updates import Notice
from mustamaija_tui.text.players import player_names
from mustamaija_tui.web.server import WebServer
from tests.positions import random_move

LOOPBACK = "127.0.0.1"
PATIENCE = 60  # Seconds before a wait is called a hang.


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


def table_file(seats="human human", game=None, rules=None, **options):
    """With a `game`, it is under way and the tokens of its seats are `token_of(seat)`."""
    players = [Player("", kind) for kind in seats.split()]
    rules = game.rules if game else rules or default_rules(len(players))
    hosted = HostingOptions(setup=TableSetup(players, rules)).new_table(seated=False).hosted
    for name, value in {"bind": LOOPBACK, "port": 0, **options}.items():
        setattr(hosted, name, value)
    if not game:
        return TableFile(hosted)
    hosted.games = 1
    hosted.holders = {seat: Holder(token_of(seat), "") for seat, p in enumerate(players) if p.human}
    return TableFile(hosted, Record(game, with_default_names(players)))


def new_invitation():
    """An invitation to a table that does not exist."""
    return new_host_key().invitation


def token_of(seat):
    return f"the-token-of-seat-number-{seat}"


class LoopbackServer(WebServer):
    @property
    def own_address(self):
        hosted = self.hosted
        return Address(LOOPBACK, hosted.port, hosted.invitation, page_code=hosted.page_code)

    @property
    def seats(self):
        """As a spectator would be told them."""
        watcher = self.room.admit(new_token(), watch=True)
        self.room.drop(watcher)
        return watcher.lobby.seats

    def connection(self, seat):
        return self.room.seated()[seat].listener.__self__._connection


class Network(AsyncExitStack):
    """Opens tables and connections, and closes them all afterwards."""

    async def table(self, seats="human human", limits=None, file=None, **options):
        server = LoopbackServer(file or table_file(seats, **options), Limits(**limits or {}))
        await server.open()
        self.push_async_callback(server.close)
        self.callback(asyncio.create_task(server.room.run(lambda: 0)).cancel)
        return server

    async def guest(self, address, name="", token=None, watch=False):
        ticket = Ticket(str(getattr(address, "own_address", address)), name, watch)
        ticket.token = token or ticket.token
        return await self.adopt(RemoteClient(ticket), join=True)

    async def adopt(self, guest, join=False):
        """The guest's updates gather in `guest.heard`."""
        guest.heard = []
        guest.listener = guest.heard.append
        if join:
            await guest.join()
        self.callback(guest.leave)
        return guest

    async def playing(self, game, seats=None, **options):
        """A table in the middle of a game, with a guest in each person's seat."""
        server = await self.table(seats or "human " * len(game.start.hands), game=game, **options)
        guests = [await self.guest(server, token=token_of(seat)) for seat in server.hosted.holders]
        await until(lambda: all(guest.started and not away(guest) for guest in guests))
        return server, *guests

    async def socket(self, server, path="", **options):
        url = getattr(server, "own_address", server).socket_url + path
        return await self.enter_async_context(connect(url, proxy=None, close_timeout=0, **options))

    async def client(self, server, invitation=None, **join):
        client = await self.encrypted(server, invitation)
        await client.send("join", **{"token": new_token()} | join)
        return client

    async def encrypted(self, server, invitation=None):
        """A client that has shown its invitation, and has `join` to send next."""
        invitation = invitation or server.hosted.invitation
        channel = GuestChannel(pin_in(invitation), REPORT_BYTES)
        client = Client(await self.socket(server))
        await client.send("hello", protocol=VERSION)
        channel.unseal(b"")
        while not channel.open:
            await client.socket.send(channel.outgoing())
            channel.unseal(await client.socket.recv())
        client.channel = channel
        await client.send("knock", secret=secret_in(invitation))
        return client


class Client:
    """Speaks the protocol as another program would. `log` has every message received."""

    def __init__(self, socket):
        self.socket, self.channel = socket, None
        self.log, self._unread = [], []

    async def send(self, kind, **fields):
        await self.send_text(json.dumps({"type": kind, **fields}))

    async def send_text(self, text):
        await self.socket.send(self.channel.seal(text) if self.channel else text)

    async def next(self, kind):
        async with asyncio.timeout(PATIENCE):
            while True:
                while not self._unread:
                    data = await self.socket.recv()
                    self._unread = self.channel.unseal(data) if self.channel else [data]
                self.log.append(json.loads(self._unread.pop(0)))
                if self.log[-1]["type"] == kind:
                    return self.log[-1]

    async def farewell(self):
        """The code of the goodbye, once the host has hung up."""
        try:
            await self.next("nothing of this kind comes")
        except ConnectionClosed:
            return self.log[-1].get("code") if self.log else None


def notices(guest):
    return [update.words() for update in guest.heard if isinstance(update, Notice)]


async def votes(guest, agree):
    """Wait for the table's poll to reach the guest, and answer it."""
    await until(lambda: guest.lobby.poll)
    guest.vote(guest.lobby.poll.number, agree)


def names(guest):
    return player_names(guest.players)


def away(guest):
    """The guest's own seat too, while the line is down."""
    gone = {seat for seat, occupant in enumerate(guest.lobby.seats) if occupant.state == "away"}
    return gone | set(guest.seats if guest.connection_trouble else ())


async def ended(guest):
    await until(lambda: guest.stopped)
    return guest.stopped


async def play_out(*guests, seed=0):
    """Random moves from each guest's own view, until all have seen the end."""
    rng = Random(seed)
    while True:
        await until(lambda: all(g.started and _moves(g) == _moves(guests[0]) for g in guests))
        if all(guest.view.phase == "over" for guest in guests):
            return
        moves = _moves(guests[0])
        for guest in guests:
            if guest.view.to_move in guest.seats:
                guest.send(random_move(guest.view, rng))
        await until(lambda moves=moves: _moves(guests[0]) > moves)


def _moves(guest):
    return len(guest.view.history) if guest.started else -1
