"""A guest who has lost their device asks for their seat from another."""

import asyncio

import pytest

from mustamaija_tui.storage.hosted_tables import saved_tables
from mustamaija_tui.text.errors import Refusal
from tests.net.tables import token_of, until
from tests.positions import position

GAME = position("4C 9C / 5C QS / 7D 8D")


async def asking(net, server, name):
    joining = asyncio.create_task(net.guest(server, name))
    await until(lambda: server.room.claims)
    return joining


async def test_the_host_agrees_and_the_lost_device_opens_the_seat_no_more(net):
    server = await net.table("human human human", game=GAME)
    joining = await asking(net, server, "player 2")
    assert (list(server.room.claims), server.room.seated()) == ([1], {})

    server.room.settle_claim(1, agree=True)
    guest = await joining
    await until(lambda: guest.started)
    assert guest.view == GAME.view(1)
    with pytest.raises(Refusal, match="table is full"):
        await net.guest(server, "Player 2", token_of(1))

    await server.close()
    (file,), _skipped = saved_tables()
    assert file.hosted.holders[1].token == guest.ticket.token


async def test_a_name_alone_shows_nothing_and_gets_nothing(net):
    server = await net.table("human human human", game=GAME)
    client = await net.client(server, name="Player 2")
    await client.next("waiting")
    await client.send("play", timeline=1, number=1, move="lead 4C")
    await client.next("refused")
    with pytest.raises(Refusal, match="did not give you the seat"):
        await net.guest(server, "Player 2")

    server.room.settle_claim(1, agree=False)
    assert await client.farewell() == "not_approved"
    assert [message["type"] for message in client.log] == ["waiting", "refused", "bye"]


async def test_the_question_goes_away_with_the_asker_or_when_the_holder_returns(net):
    server = await net.table("human human human", game=GAME)
    (await asking(net, server, "Player 1")).cancel()
    await until(lambda: not server.room.claims)

    joining = await asking(net, server, "Player 1")
    await net.guest(server, token=token_of(0))
    with pytest.raises(Refusal, match="did not give you the seat"):
        await joining


async def test_a_game_that_ended_meanwhile_reaches_the_new_device(net):
    server = await net.table("human casual", game=position("4C / QS", "lead 4C"))
    joining = await asking(net, server, "Player")
    server.room.settle_claim(0, agree=True)
    guest = await joining
    await until(lambda: guest.started)
    assert guest.finished_record == server.room.table.record
