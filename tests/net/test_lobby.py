import errno
import shutil
import socket
import ssl
import subprocess
import sys
from dataclasses import replace
from unittest.mock import Mock

import pytest

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.net import remote
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.options import HostingOptions
from mustamaija_tui.net.server import Server
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import set_language
from tests.net.relay import Relay
from tests.net.tables import LOOPBACK, ended, names, new_invitation, table_file, token_of, until


def seats(guest):
    return [(seat.name, seat.state) for seat in guest.lobby.seats]


async def test_the_lobby_tells_who_has_come_and_the_terms(net):
    server = await net.table("human casual human", target=3, allows_hints=True)
    aino = await net.guest(server, "Aino")
    assert seats(aino) == [
        ("Aino", "here"),
        ("Casual", "here"),
        ("Player 3", "open"),
    ]
    assert (aino.lobby.target, aino.allowed & {"hint", "undo"}) == (3, {"hint"})
    with pytest.raises(Refusal, match="still open"):
        server.room.start()

    await net.guest(server, "Aino")
    await net.guest(server, watch=True)
    await until(lambda: aino.lobby.spectators == 1)
    assert seats(aino)[2] == ("Aino 3", "here")
    assert not aino.started
    server.room.start()
    await until(lambda: aino.started)


async def test_namesakes_get_names_that_differ(net):
    server = await net.table("human human human")
    guests = [await net.guest(server, name) for name in ("B 3", "B", "b")]
    assert [name for name, _state in seats(guests[-1])] == ["B 3", "B", "b 4"]


async def test_a_token_that_joins_the_lobby_again_under_another_name_renames_the_seat(net):
    server = await net.table()
    (await net.guest(server, "Ainp", token=token_of(0))).leave()
    await until(server.room.away)
    guest = await net.guest(server, "Aino", token=token_of(0))
    assert seats(guest) == [("Aino", "here"), ("Player 2", "open")]


async def test_a_named_seat_goes_to_the_guest_of_that_name(net):
    server = await net.table(players=[Player("Eino"), Player(""), Player("Aino")])
    guests = [await net.guest(server, name) for name in ("aino", "Toivo", "")]
    assert [guest.viewer for guest in guests] == [2, 1, 0]
    assert names(guests[-1]) == ["Eino", "Toivo", "aino"]


async def test_a_seat_is_kept_for_one_who_is_away_until_the_host_frees_it(net):
    server = await net.table()
    (await net.guest(server, "Aino")).leave()
    await until(server.room.away)
    assert (await net.guest(server, "Eino")).viewer == 1
    with pytest.raises(Refusal, match="table is full"):
        await net.guest(server, "Toivo")
    server.room.offer_seat(0, "human")
    assert (await net.guest(server, "Toivo")).viewer == 0


async def test_the_host_gives_a_guests_seat_to_the_computer(net):
    server = await net.table()
    aino, eino = await net.guest(server, "Aino"), await net.guest(server, "Eino")
    server.room.offer_seat(1, "beginner")
    assert (await ended(eino)).code == "removed"
    await until(lambda: aino.players[1].kind == "beginner")


async def test_a_full_table_is_explained_in_the_guests_language(net):
    server = await net.table()
    for _seat in range(2):
        await net.guest(server)
    set_language("fi")
    with pytest.raises(Refusal, match="Pöytä on täynnä"):
        await net.guest(server)


async def test_a_wrong_invitation_is_explained(net):
    server = await net.table()
    with pytest.raises(Refusal, match="invitation is not right"):
        await net.guest(replace(server.own_address, invitation=new_invitation()))


async def test_a_port_in_use_is_explained(net):
    port = (await net.table()).hosted.port
    with pytest.raises(Refusal, match=f"Port {port} is already in use"):
        await net.table(port=port)


@pytest.mark.parametrize(
    ("number", "port", "cause"),
    [
        (errno.EADDRNOTAVAIL, 5212, "not an address of this machine"),
        (errno.EACCES, 5212, "The system has reserved port 5212"),
        (errno.EACCES, 80, "reserved" if sys.platform == "win32" else "above 1023"),
    ],
)
async def test_a_port_that_cannot_be_had_is_explained(monkeypatch, number, port, cause):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(number, "")))
    with pytest.raises(Refusal, match=cause):
        await Server(table_file(port=port)).open()


async def test_nothing_listens_once_the_table_is_closed(net):
    server = await net.table()
    guest = await net.guest(server)
    await server.close()
    assert (
        (await ended(guest)).words()
        == "The host has closed the table. If it is reopened, the same link works. "
        "For a new table, ask for a new link."
    )
    with pytest.raises(Refusal, match="No table is open at"):
        await net.guest(server)


@pytest.mark.parametrize("number", [errno.EHOSTUNREACH, errno.ENETUNREACH, errno.ETIMEDOUT])
async def test_a_host_out_of_reach_gets_advice_on_the_network(net, monkeypatch, number):
    monkeypatch.setattr(remote, "connect", Mock(side_effect=OSError(number, "")))
    with pytest.raises(Refusal, match="same network, and the host's firewall"):
        await net.guest(Address(LOOPBACK, 1, new_invitation()))


async def test_encryption_that_is_not_there_is_explained(net):
    port = (await net.table(limits={"hello_wait": 0.2})).hosted.port
    with pytest.raises(Refusal, match=f"{LOOPBACK}:{port}"):
        await net.guest(Address(LOOPBACK, port, new_invitation(), secure=True))


@pytest.mark.skipif(not shutil.which("openssl"), reason="there is no openssl to make a certificate")
async def test_a_table_behind_a_tls_proxy(net, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = (
        f"req -x509 -newkey rsa:2048 -nodes -subj /CN=table -addext subjectAltName=IP:{LOOPBACK}"
    )
    files = ["-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    proxy = await net.enter_async_context(Relay((await net.table()).own_address, tls=tls))

    with pytest.raises(Refusal, match="cannot be trusted"):
        await net.guest(proxy.address)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert (
        await net.guest(f"https://{proxy.address.machine}/{proxy.address.invitation}")
    ).seats == (0,)


def test_a_table_needs_a_person():
    with pytest.raises(Refusal, match="at least one seat for a person"):
        HostingOptions(setup=TableSetup((Player("", "casual"),) * 2, Rules())).new_table()
