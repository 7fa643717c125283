"""Broken connections, closed programs and seats handed to the computer."""

import asyncio

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.net import remote
from mustamaija_tui.net.remote import join_table
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.hosted_tables import saved_tables
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.table.updates import Reset
from mustamaija_tui.text.errors import Refusal
from tests.net.relay import Relay
from tests.net.tables import away, ended, notices, play_out, token_of, until
from tests.positions import position

GAME = position("4C 9C 3D 7S QS / 5C 2H KD 4D 8S")
LEAD = parse_move("lead 4C")


@pytest.mark.parametrize("lost_on_the_way_to_host", [True, False])
async def test_a_move_is_played_once_whichever_half_is_lost(net, lost_on_the_way_to_host):
    server = await net.table(game=GAME)
    relay = await net.enter_async_context(Relay(server.own_address))
    guest = await net.guest(relay.address, token=token_of(0))
    await until(lambda: guest.started)

    relay.passes = lambda data, to_host: (
        b"" if to_host == lost_on_the_way_to_host and not relay.cuts else data
    )
    guest.send(LEAD)
    with pytest.raises(Refusal, match="on its way"):
        guest.send(LEAD)
    await until(lambda: guest.view.history)

    assert relay.cuts == 1
    assert server.room.table.game.moves == (LEAD,)
    assert guest.view == server.room.table.game.view(0)
    assert notices(guest) == ["The connection is lost. Trying again…", "Connected again."]


async def test_a_first_answer_that_is_lost_strands_no_seat(net):
    server = await net.table("human casual")
    relay = await net.enter_async_context(Relay(server.own_address))
    relay.passes = lambda data, _to_host: b"" if server.room.seated() else data
    with pytest.raises(Refusal):
        await join_table(str(relay.address))
    server.room.start()
    assert (await net.adopt(await join_table(str(server.own_address)))).viewer == 0


async def test_a_short_break_does_not_redraw_the_table(net):
    server, first, _second = await net.playing(GAME)
    first.heard.clear()
    server.connection(0).transport.abort()
    await until(lambda: "Connected again." in notices(first))
    assert Reset() not in first.heard


async def test_the_others_see_who_is_away_and_nobody_else_gets_the_seat(net):
    server, first, second = await net.playing(GAME)
    first.leave()
    await until(lambda: away(second) == {0})
    with pytest.raises(Refusal, match="table is full"):
        await net.guest(server, "Toivo")
    assert (await net.guest(server, token=token_of(0))).viewer == 0
    await until(lambda: not away(second))


async def test_the_newer_of_two_connections_has_the_seat(net):
    server, first, second = await net.playing(GAME)
    newer = await net.guest(server, token=token_of(0))
    assert (await ended(first)).code == "replaced"
    await play_out(newer, second)


async def test_the_computer_stands_in_until_the_guest_is_back(net):
    server, first, second = await net.playing(GAME)
    server.room.hand_over(0)
    await until(lambda: first.view.to_move == second.view.to_move == 1)
    assert (second.players[0].kind, away(second)) == ("casual", {0})

    first.request("come_back")
    await until(lambda: not away(first) and second.players[0].human)
    assert first.view == server.room.table.game.view(0)


async def test_a_guest_whose_table_was_replaced_is_told_to_ask_for_a_new_link(net, monkeypatch):
    monkeypatch.setattr(remote, "_PAUSES", (0,))
    relay = await net.enter_async_context(Relay((await net.table(game=GAME)).own_address))
    guest = await net.guest(relay.address, token=token_of(0))
    relay.passes = lambda _data, _to_host: b""
    relay.cut()
    await until(lambda: any("ask for a new link" in notice for notice in notices(guest)))

    relay.table, relay.passes = (await net.table()).own_address, lambda data, _to_host: data
    relay.cut()
    assert "no longer there. Ask the host for a new link" in (await ended(guest)).words()


async def test_the_same_join_finds_its_seat_though_two_share_a_home(net):
    server = await net.table("human human human")
    address = str(server.own_address)
    guests = [await net.adopt(await join_table(address, name)) for name in ("Aino", None, None)]
    assert [guest.viewer for guest in guests] == [0, 1, 2]
    server.room.start()
    for seat, name in ((2, None), (0, "Aino"), (0, "AINO")):
        guests[seat].leave()
        await until(lambda seat=seat: seat not in server.room.seated())
        guests[seat] = await net.adopt(await join_table(address, name))
        assert guests[seat].viewer == seat
    assert latest_ticket().address == address


async def test_a_ticket_gives_its_seat_only_to_its_owner(net):
    server = await net.table()
    address = str(server.own_address)
    aino = await join_table(address, usual_name="Aino")
    eero = await net.guest(server, "Eero")  # His ticket is on another machine.
    server.room.start()
    aino.leave()
    eero.leave()
    await until(lambda: not server.room.seated())

    for name, usual_name in (("Eero", "Aino"), (None, "Eero")):
        joining = asyncio.create_task(join_table(address, name, usual_name=usual_name))
        await until(lambda joining=joining: server.room.claims or joining.done())
        assert (list(server.room.claims), server.room.seated()) == ([1], {})
        server.room.settle_claim(1, agree=False)
        with pytest.raises(Refusal, match="did not give you the seat"):
            await joining
    assert (await net.adopt(await join_table(address, usual_name="Aino"))).viewer == 0


async def test_a_refused_join_leaves_no_ticket(net):
    server = await net.table(game=GAME)
    with pytest.raises(Refusal):
        await join_table(str(server.own_address))
    assert latest_ticket() is None


async def test_a_game_that_ended_meanwhile_reaches_the_history_once(net, monkeypatch, tmp_path):
    server = await net.table()
    absent, staying = await join_table(str(server.own_address)), await net.guest(server)
    absent.leave()
    await until(lambda: 0 not in server.room.seated())
    server.room.start()
    server.room.hand_over(0)
    await play_out(staying)
    finished = server.room.finished[-1].record
    assert finished.people == [0, 1]
    staying.request("again")
    await until(lambda: staying.view.phase != "over")
    (hosts_copy,) = stored_games()
    hosts_copy.unlink()

    for _ in range(2):
        back = await net.adopt(await join_table(str(server.own_address)))
        await until(lambda back=back: back.started and back.ticket.kept)
        back.leave()
        await until(lambda: 0 not in server.room.seated())
    assert [read_record(path) for path in stored_games()] == [finished]


async def test_a_reopened_table_is_as_it_was(net):
    server, first, _second = await net.playing(GAME, allows_hints=True)
    first.send(LEAD)
    await until(lambda: first.view.history)
    assert saved_tables() == ([], [])  # It is open.
    await server.close()

    (file,), _skipped = saved_tables()
    reopened = await net.table(file=file)
    assert reopened.own_address == server.own_address
    back = await net.guest(server, token=token_of(1))
    await until(lambda: back.started)
    assert (back.view, away(back), "hint" in back.allowed) == (GAME.play(LEAD).view(1), {0}, True)
