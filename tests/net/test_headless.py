import asyncio
import sys

import pytest

from mustamaija_tui.net.headless import keep_open
from mustamaija_tui.net.host import HostPlace
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.remote import join_table
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal
from tests.net.tables import LoopbackServer, ended, names, play_out, table_file, token_of, until
from tests.positions import position

GAME = position("4C 9C 3D 7S QS / 5C 2H KD 4D 8S")


async def headless(net, limits=None, **options):
    said, server = [], LoopbackServer(table_file(**options), Limits(**limits or {}))
    host = await HostPlace.open(server, Settings(speed="instant"))
    task = asyncio.create_task(keep_open(host, said.append))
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
        f"{names(guest)[guest.view.loser]} is left with Maija.",
        "?Aino is away.",
    ]


async def test_a_lost_device_is_replaced_by_the_seat_link_in_the_log(net):
    server, said, _task = await headless(net, game=position("4C / QS"), web=True)
    with pytest.raises(Refusal, match="link to your seat"):
        await join_table(str(server.own_address), "Player 2")
    for_a_terminal, for_a_browser = said[-2:]
    assert for_a_browser == f"In a browser: {server.own_address.seat_link(token_of(1))}"
    assert (await net.adopt(await join_table(for_a_terminal))).viewer == 1


async def test_a_failing_outside_bot_closes_the_table_with_the_cause(net):
    bot = Player("", "exec", f'"{sys.executable}" -c pass')
    server, _said, task = await headless(net, players=[Player(""), bot])
    guest = await net.guest(server)
    playing = asyncio.create_task(play_out(guest))
    net.callback(playing.cancel)
    with pytest.raises(Refusal, match="-c pass"):
        await task
    assert (await ended(guest)).code == "closed"


async def test_a_seat_left_in_the_lobby_opens_again(net):
    server, _said, _task = await headless(net, {"away_wait": 0})
    (await net.guest(server)).leave()
    await until(lambda: not server.hosted.holders)


@pytest.mark.parametrize("limit", ["away_wait", "idle_wait"])
async def test_nobody_holds_up_the_others(net, limit):
    server, _said, _task = await headless(net, {limit: 0}, game=GAME)
    if limit == "idle_wait":
        await net.guest(server, token=token_of(0))
    second = await net.guest(server, token=token_of(1))
    await until(lambda: second.started and second.view.to_move == 1)
    assert [player.kind for player in second.players] == ["casual", "human"]


async def test_a_deserted_table_opens_to_new_people_and_they_play(net):
    over = position("4C / QS", "lead 4C")
    server, _said, _task = await headless(net, {"idle_wait": 0}, game=over)
    await until(lambda: not server.room.started)
    newcomer = await net.guest(server, "Toivo")
    assert [seat.state for seat in newcomer.lobby.seats] == ["here", "open"]
    assert not newcomer.started
    other = await net.guest(server)
    await until(lambda: newcomer.started and other.started)
    assert (newcomer.seats, newcomer.score.losses) == ((0,), (0, 0))
