"""Whatever one guest sends or fails to send, they get a refusal and the table plays on."""

import asyncio
import json
import socket
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct
from websockets import ConnectionClosed, InvalidMessage

from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.table.updates import Reset
from tests.net.tables import LOOPBACK, Client, play_out, token_of, until
from tests.positions import position

GAME = position("4C 9C QS / 5C 2H KD")


@pytest.fixture
async def table(net):
    """Opens a game; when the test is over, two guests play it to its end."""
    opened = []

    async def open_table(allows_undo=False, **limits):
        opened.append(await net.table(game=GAME, limits=limits, allows_undo=allows_undo))
        return opened[0]

    yield open_table
    await play_out(*[await net.guest(opened[0], token=token_of(seat)) for seat in (0, 1)])


async def refusal(client, kind="play", **fields):
    await client.send(kind, **fields)
    return (await client.next("refused"))["code"]


@pytest.mark.parametrize(
    ("seat", "number", "move", "code"),
    [
        (1, 1, "lead 5C", "out_of_turn"),
        (0, 2, "lead 4C", "stale"),
        (0, 0, "lead 4C", "stale"),
        (0, 1, "lead KD", "not_in_hand"),
        (0, 1, "lead 4C QS", "mixed_suits"),
        (0, 1, "take", "wrong_phase"),
        (0, 1, "exec:ls", "bad_notation"),
        (0, 1, "", "bad_notation"),
    ],
)
async def test_a_wrong_move_changes_nothing(net, table, seat, number, move, code):
    server = await table()
    client = await net.client(server, token=token_of(seat))
    assert await refusal(client, timeline=1, number=number, move=move) == code
    assert server.room.table.game == GAME


async def test_a_repeated_move_is_played_once(net, table):
    server = await table()
    client = await net.client(server, token=token_of(0))
    await client.send("play", timeline=1, number=1, move="lead 4C")
    assert await refusal(client, timeline=1, number=1, move="lead 4C") == "stale"
    assert len(server.room.table.game.steps) == 1


async def test_a_move_from_before_an_undo_is_stale(net, table):
    server = await table(allows_undo=True)
    client = await net.client(server, token=token_of(0))
    await client.send("play", timeline=1, number=1, move="lead 4C")
    await client.next("played")
    server.room.table.grant("undo", [0])
    assert await refusal(client, timeline=1, number=1, move="lead 9C") == "stale"


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("undo", "undo_off"),
        ("hint", "hint_off"),
        ("again", "not_over"),
        ("same_deal", "same_deal_off"),
    ],
)
async def test_what_the_table_does_not_allow(net, table, kind, code):
    assert (
        await refusal(await net.client(await table(), token=token_of(0)), "ask", request=kind)
        == code
    )


async def test_a_spectator_cannot_act_even_with_a_players_token(net, table):
    client = await net.client(await table(), watch=True, token=token_of(0))
    assert await refusal(client, timeline=1, number=1, move="lead 4C") == "no_seat"


async def test_nothing_is_played_in_the_lobby(net):
    client = await net.client(await net.table())
    assert await refusal(client, timeline=1, number=1, move="pass") == "not_started"


MALFORMED = ["", "{", "[]", "null", '{"type": "seats"}', '{"type": "play"}', "[" * 3000]


async def test_malformed_requests(net, table):
    client = await net.client(await table(), token=token_of(0))
    for data in MALFORMED:
        await client.send_text(data)
        assert (await client.next("refused"))["code"] == "malformed"


async def test_malformed_hellos(net, table):
    server = await table()
    for data in [*MALFORMED, '{"type": "join", "token": "a"}']:
        for client in (Client(await net.socket(server)), await net.encrypted(server)):
            await client.send_text(data)
            assert await client.farewell() == "malformed"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(), lambda inner: st.lists(inner, max_size=3)
)


@given(
    st.binary()
    | st.fixed_dictionaries(
        {"type": st.sampled_from(["play", "ask", "refused", "bye", "lobby", "story"])},
        optional=dict.fromkeys(["number", "timeline", "move", "code", "cards", "seat"], JSON),
    ).map(json.dumps)
)
def test_any_data_is_a_message_or_a_value_error(data):
    for expected in (wire.Request, wire.Report):
        with suppress(ValueError):
            assert isinstance(wire.decode(data, expected), Struct)


async def test_an_oversized_message(net, table):
    client = await net.client(await table(), token=token_of(0))
    await client.send("play", timeline=1, number=1, move="lead " + "4C " * 4000)
    await client.farewell()
    assert client.socket.close_code == 1009


async def test_a_flood_of_requests(net, table):
    client = await net.client(await table(requests_per_second=0), token=token_of(0))
    for _ in range(Limits().requests_at_once + 1):
        await client.send("ask", request="agree")
    assert await client.farewell() == "flood"


async def test_a_flood_of_pings(net, table):
    server = await table(bytes_at_once=20_000, bytes_per_second=0)
    client = await net.client(server, token=token_of(0))
    with pytest.raises(ConnectionClosed):
        for number in range(1000):
            await (await client.socket.ping(f"{number:100}"))


async def test_silence_instead_of_hello(net):
    server = await net.table(limits={"hello_wait": 0.5})
    reader, writer = await asyncio.open_connection(LOOPBACK, server.hosted.port)
    assert await Client(await net.socket(server)).farewell() == "silent"
    with suppress(ConnectionResetError):
        assert await reader.read() == b""
    writer.close()


async def test_a_guest_who_goes_silent_is_marked_away(net):
    server = await net.table(game=GAME, limits={"ping_wait": 0.1})
    client = await net.client(server, token=token_of(0))
    await client.next("story")
    client.socket.transport.pause_reading()
    await until(lambda: 0 in server.room.away())


async def test_a_guest_who_does_not_read_is_dropped(net, table):
    server = await table(unread_bytes=50_000)
    client = await net.client(server, token=token_of(0))
    await client.next("story")
    client.socket.transport.pause_reading()
    transport = server.connection(0).transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    for _ in range(20_000):
        server.room.table.tell(Reset())
        if transport.is_closing():
            break
    await until(lambda: 0 in server.room.away())


async def test_connections_are_counted(net):
    server = await net.table(limits={"connections_per_address": 2})
    first, _second = await net.socket(server), await net.socket(server)
    with pytest.raises((InvalidMessage, ConnectionError, ConnectionClosed)):
        await net.socket(server)
    await first.send("bad")
    await Client(first).farewell()
    assert (await net.guest(server)).seats == (0,)


async def test_spectators_are_counted(net, table):
    server = await table(spectators=1)
    await net.guest(server, watch=True)
    assert await (await net.client(server, watch=True)).farewell() == "too_many_spectators"


async def test_names_stay_text(net):
    server = await net.table("human human human")
    for name in ("\x1b[2J[bold]x[/]\nÄijä", "李" * 200, "exec:touch gotcha"):
        await (await net.client(server, name=name)).next("lobby")
    server.room.start()
    players = server.room.table.record.players
    assert [p.name for p in players] == [
        "?[2J[bold]x[/] Äijä",
        "李" * 23 + "…",
        "exec:touch gotcha",
    ]
    assert all(player.human for player in players)
