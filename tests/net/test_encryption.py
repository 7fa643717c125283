"""What a relay between a guest and the host can read and do. All of it stays on this machine."""

import json
import re
from asyncio import FIRST_COMPLETED, create_task, gather, wait
from dataclasses import replace

import pytest
from OpenSSL import SSL
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.net import encryption
from mustamaija_tui.net.address import Address, new_invitation, page_code
from mustamaija_tui.net.encryption import Broken, Channel, Stranger
from mustamaija_tui.text.errors import Refusal
from tests.net.tables import LOOPBACK, Client, notices, play_out, token_of, until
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


def connected(host_invitation, guest_invitation):
    host, guest = Channel(host_invitation, True, 4096), Channel(guest_invitation, False, 4096)
    guest.unseal(b"")
    for receiver, sender in ((host, guest), (guest, host), (host, guest)):
        receiver.unseal(sender.outgoing())
    return host, guest


async def test_a_relay_reads_no_card_name_token_or_invitation(net):
    server, heard = await net.table(), []
    address = await relay(net, server, lambda message, _way: heard.append(message) or [message])
    guests = [await net.guest(address, name) for name in ("Äijä", "Mummeli")]
    server.room.start()
    await play_out(*guests)

    assert {message for message in heard if isinstance(message, str)} == {
        '{"type":"hello","protocol":2}'
    }
    sealed = b"".join(message for message in heard if isinstance(message, bytes))
    secrets = ["Äijä", "Mummeli", address.invitation, "event", *(g.ticket.token for g in guests)]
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


def test_a_recording_cannot_be_played_back_or_opened_with_the_invitation():
    invitation = new_invitation()
    guest, host = Channel(invitation, False, 4096), Channel(invitation, True, 4096)
    guest.unseal(b"")
    host.unseal(greeting := guest.outgoing())
    guest.unseal(host.outgoing())
    said = guest.seal("secret")
    assert [line.strip() for line in host.unseal(said)] == [b"secret"]

    later = Channel(invitation, True, 4096)
    later.unseal(greeting)
    with pytest.raises(Broken):
        later.unseal(said)


def test_a_guest_does_not_talk_to_a_host_without_the_invitation():
    with pytest.raises(Stranger):
        connected(new_invitation(), new_invitation())


def test_the_length_of_a_move_does_not_tell_its_cards():
    _host, guest = connected(*[new_invitation()] * 2)
    assert len({len(guest.seal(move)) for move in ("take", "lead 10H", "lead 2C 3C 4C")}) == 1


@pytest.mark.parametrize("with_a_key", [True, False])
async def test_the_host_does_not_talk_to_a_guest_without_the_invitation(
    net, monkeypatch, with_a_key
):
    """This guest does not mind who the host is, and has a key of its own or none."""
    server = await net.table(game=GAME)
    context = encryption._context(new_invitation()) if with_a_key else SSL.Context(SSL.TLS_METHOD)
    context.set_verify(SSL.VERIFY_NONE, lambda *_found: True)
    hosts = encryption._context(server.hosted.invitation)
    monkeypatch.setattr(encryption, "_context", lambda code: context if code == "?" else hosts)
    client = await net.client(server, "?", token=token_of(0))
    assert (await client.farewell(), server.room.seated()) == (None, {})


async def test_a_page_gives_away_nothing_that_opens_a_terminals_line(net):
    server = await net.table(web=True, game=GAME)
    await net.guest(server, token=token_of(1))
    code = page_code(server.hosted.invitation)
    page = await Page.open(net, server, token=token_of(0))
    await page.sees("Your lead")
    overheard = "".join([server.own_address.page, (await get(server, f"/{code}"))[1], *page.log])
    assert server.hosted.invitation not in overheard and token_of(1) not in overheard
    with pytest.raises(Refusal, match="invitation is not right"):
        await net.guest(replace(server.own_address, invitation=code), token=token_of(1))


async def test_a_guest_of_the_first_protocol_is_told_ours(net):
    server = await net.table()
    client = Client(await net.socket(server))
    await client.send("hello", protocol=1, invitation=server.hosted.invitation, token=token_of(0))
    await client.farewell()
    assert client.log == [{"type": "bye", "code": "version", "protocol": 2}]


async def test_a_host_of_the_first_protocol_is_asked_to_update(net):
    async def refuse(connection):
        await connection.recv()
        await connection.send(json.dumps({"type": "bye", "code": "version", "protocol": 1}))

    port = (await net.enter_async_context(serve(refuse, LOOPBACK, 0))).sockets[0].getsockname()[1]
    with pytest.raises(Refusal, match=r"protocol 1; yours is 2\). Update the older one"):
        await net.guest(Address(LOOPBACK, port, new_invitation()))
