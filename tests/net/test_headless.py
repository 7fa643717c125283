import asyncio
import sys

import pytest

from mustamaija_tui.net.guest.joining import join_table
from mustamaija_tui.net.host.headless import keep_open
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.errors import Refusal
from tests.net.tables import play_out, table_file, until
from tests.positions import position


async def headless(net, **options):
    said, server = [], Server(table_file(**options), lambda: 0)
    task = asyncio.create_task(keep_open(server, said.append))
    net.push_async_callback(asyncio.wait, [task])
    net.callback(task.cancel)
    await until(lambda: said)
    return server, said, task


async def test_the_log_tells_who_came_and_who_lost(net):
    server, said, _task = await headless(net, seats="human casual")
    guest = await net.guest(server, "\x1bAino")
    await play_out(guest)
    guest.leave()
    await until(lambda: "away" in said[-1])
    assert said[0] == f"To join: mustamaija join {server.own_address}"
    assert said[3:] == [
        "?Aino is at the table.",
        "Game 1 begins.",
        f"{guest.names[guest.view.loser]} is left with Maija.",
        "?Aino is away.",
    ]


async def test_a_lost_device_is_replaced_by_the_seat_link_in_the_log(net):
    server, said, _task = await headless(net, game=position("4C / QS"))
    with pytest.raises(Refusal, match="link to your seat"):
        await join_table(server.own_address.link, "Player 2")
    assert (await net.adopt(await join_table(said[-1].split()[-1]))).viewer == 1


async def test_a_failing_outside_bot_closes_the_table_with_the_cause(net):
    bot = Player("", "exec", f'"{sys.executable}" -c pass')
    server, _said, task = await headless(net, players=[Player(""), bot])
    guest = await net.guest(server)
    playing = asyncio.create_task(play_out(guest))
    net.callback(playing.cancel)
    with pytest.raises(Refusal, match="-c pass"):
        await task
    assert (await guest.ended()).code == "closed"
