"""What a relay between a guest and the host can read and do. All of it stays on this machine."""

import errno
import json
import re
import ssl
from asyncio import FIRST_COMPLETED, create_task, gather, wait
from contextlib import suppress
from dataclasses import replace
from unittest.mock import Mock

import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.net import encryption
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.encryption import Broken, Channel, GuestChannel, WrongHost, host_context
from mustamaija_tui.net.host_key import new_host_key
from mustamaija_tui.net.invitation import pin_in, secret_in
from mustamaija_tui.text.errors import Refusal
from tests.net.relay import Relay
from tests.net.tables import (
    LOOPBACK,
    Client,
    ended,
    new_invitation,
    notices,
    play_out,
    token_of,
    until,
)
from tests.net.test_secrecy import CARD
from tests.positions import position
from tests.web.pages import Page, get

GAME = position("4C 9C 3D 7S QS / 5C 2H KD 4D 8S")
LEAD = parse_move("lead 4C")


async def relay(net, server, forward):
    """Its address. `forward(message, to_host)` gives the messages that get through."""

    async def carry(source, target, to_host):
        async for message in source:
            for each in forward(message, to_host):
                await target.send(each)

    async def join_up(guest):
        async with connect(server.own_address.socket_url, proxy=None) as host:
            ways = [create_task(carry(guest, host, True)), create_task(carry(host, guest, False))]
            await wait(ways, return_when=FIRST_COMPLETED)
            for way in ways:
                way.cancel()
            await gather(*ways, return_exceptions=True)

    listening = await net.enter_async_context(serve(join_up, LOOPBACK, 0))
    return replace(server.own_address, port=listening.sockets[0].getsockname()[1])


def ends(key):
    """The host's end and a guest's end, before the handshake."""
    return Channel(host_context(key.pem), 4096), GuestChannel(pin_in(key.invitation), 4096)


def shake_hands(host, guest):
    guest.unseal(b"")
    for receiver, sender in ((host, guest), (guest, host), (host, guest)):
        receiver.unseal(sender.outgoing())


async def impostor(net):
    """The port of a false host with a key of its own, and the list of all that it decrypts."""
    context = host_context(new_host_key().pem)
    decrypted = []

    async def pose(connection):
        channel = Channel(context, 4096)
        with suppress(ConnectionClosed):
            await connection.recv()
            while True:
                decrypted.extend(channel.unseal(await connection.recv()))
                await connection.send(channel.outgoing())

    listening = await net.enter_async_context(serve(pose, LOOPBACK, 0))
    return listening.sockets[0].getsockname()[1], decrypted


async def test_a_guest_who_intercepts_another_is_not_taken_for_the_host(net):
    """Eero has the invitation and a seat. Aino's connection goes through his relay."""
    server = await net.table(game=GAME)
    await net.guest(server, token=token_of(1))
    port, decrypted = await impostor(net)
    eeros_host = replace(server.own_address, port=port)
    overheard = []
    relay = Relay(server.own_address, lambda data, _to_host: overheard.append(data) or data)
    await net.enter_async_context(relay)

    # While he only passes her bytes on, she plays, and he cannot read her hand.
    aino = await net.guest(relay.address, token=token_of(0))
    await until(lambda: aino.started)
    assert not re.search(f'"{CARD.pattern}"', b"".join(overheard).decode("latin-1"))

    # When he answers her himself, in mid-game or at her first try, she tells him nothing.
    relay.table = eeros_host
    relay.cut()
    assert (await ended(aino)).code == "table_gone"
    with pytest.raises(Refusal, match="invitation is not right"):
        await net.guest(relay.address, token=token_of(0))
    assert decrypted == []


async def test_a_relay_reads_no_card_name_token_or_invitation(net):
    server, heard = await net.table(), []
    address = await relay(net, server, lambda message, _way: heard.append(message) or [message])
    guests = [await net.guest(address, name) for name in ("Äijä", "Mummeli")]
    server.room.start()
    await play_out(*guests)

    assert {message for message in heard if isinstance(message, str)} == {
        '{"type":"hello","protocol":3}'
    }
    sealed = b"".join(message for message in heard if isinstance(message, bytes))
    secrets = [
        "Äijä",
        "Mummeli",
        secret_in(address.invitation),
        "event",
        *(g.ticket.token for g in guests),
    ]
    assert len(sealed) > 10_000
    assert [secret for secret in secrets if secret.encode() in sealed] == []
    assert not re.search(f'"{CARD.pattern}"', sealed.decode("latin-1"))


@pytest.mark.parametrize("to_host", [True, False])
@pytest.mark.parametrize(
    "meddle",
    [
        lambda data: [data[:-30] + bytes([data[-30] ^ 1]) + data[-29:]],
        lambda data: [data, data],
        lambda _data: ['{"type": "bye", "code": "removed"}'],
    ],
    ids=["changed", "repeated", "forged"],
)
async def test_meddling_only_breaks_the_line_and_the_move_is_played_once(net, meddle, to_host):
    server, armed = await net.table(game=GAME), []
    address = await relay(
        net, server, lambda data, way: armed.pop()(data) if armed and way == to_host else [data]
    )
    guest = await net.guest(address, token=token_of(0))
    await until(lambda: guest.started)
    armed.append(meddle)
    guest.send(LEAD)
    await until(lambda: guest.view.history and "Connected again." in notices(guest))
    assert (server.room.table.game.moves, guest.stopped) == ((LEAD,), None)


def test_a_recording_cannot_be_played_back():
    key = new_host_key()
    host, guest = ends(key)
    guest.unseal(b"")
    host.unseal(greeting := guest.outgoing())
    guest.unseal(host.outgoing())
    said = guest.seal("secret")
    assert [line.strip() for line in host.unseal(said)] == [b"secret"]

    later, _guest = ends(key)
    later.unseal(greeting)
    with pytest.raises(Broken):
        later.unseal(said)


def test_nothing_can_be_sent_to_a_host_with_another_key():
    host, _its_guest = ends(new_host_key())
    _its_host, guest = ends(new_host_key())
    with pytest.raises(WrongHost):
        shake_hands(host, guest)
    with pytest.raises(Broken):
        guest.seal("secret")


def test_a_host_that_offers_only_an_older_tls_is_refused():
    key = new_host_key()
    context = host_context(key.pem)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises(Broken):
        shake_hands(Channel(context, 4096), GuestChannel(pin_in(key.invitation), 4096))


def test_the_length_of_a_move_does_not_tell_its_cards():
    host, guest = ends(new_host_key())
    shake_hands(host, guest)
    assert len({len(guest.seal(move)) for move in ("take", "lead 10H", "lead 2C 3C 4C")}) == 1


@pytest.mark.parametrize("secret", ["", "00000000", "ääääääää"])
async def test_the_certificate_and_a_token_admit_nobody_without_the_secret(net, secret):
    server = await net.table(game=GAME)
    client = await net.encrypted(server, pin_in(server.hosted.invitation) + secret)
    assert (await client.farewell(), len(client.log)) == ("wrong_invitation", 1)
    with pytest.raises(Refusal, match="invitation is not right"):
        mistyped = pin_in(server.hosted.invitation) + "00000000"
        await net.guest(replace(server.own_address, invitation=mistyped), token=token_of(0))
    assert server.room.seated() == {}


async def test_a_page_never_has_a_terminals_secret(net):
    server = await net.table(web=True, game=GAME)
    await net.guest(server, token=token_of(1))
    page = await Page.open(net, server, token=token_of(0))
    await page.sees("Your lead")
    _status, document = await get(server, f"/{server.hosted.page_code}")
    overheard = "".join([server.own_address.seat_link(token_of(0)), document, *page.log])
    assert secret_in(server.hosted.invitation) not in overheard.replace("-", "")
    assert token_of(1) not in overheard


async def test_a_damaged_key_is_explained(net):
    with pytest.raises(Refusal, match=r"saved table .* is damaged"):
        await net.table(host_key="not a key")


async def test_a_machine_with_no_room_for_a_temporary_file_is_told_so(net, monkeypatch):
    full_disk = OSError(errno.ENOSPC, "")
    monkeypatch.setattr(encryption, "TemporaryDirectory", Mock(side_effect=full_disk))
    with pytest.raises(Refusal, match="temporary file: the disk is full"):
        await net.table()


@pytest.mark.parametrize("older", [1, 2])
async def test_an_older_guest_is_told_our_protocol(net, older):
    client = Client(await net.socket(await net.table()))
    await client.send("hello", protocol=older)
    await client.farewell()
    assert client.log == [{"type": "bye", "code": "version", "protocol": 3}]


async def test_an_older_host_is_asked_to_update(net):
    async def refuse(connection):
        await connection.recv()
        await connection.send(json.dumps({"type": "bye", "code": "version", "protocol": 2}))

    port = (await net.enter_async_context(serve(refuse, LOOPBACK, 0))).sockets[0].getsockname()[1]
    with pytest.raises(Refusal, match=r"protocol 2; yours is 3\). Update the older one"):
        await net.guest(Address(LOOPBACK, port, new_invitation()))
