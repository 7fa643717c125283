"""Latecomers, going home, and seats that are added, removed and drawn by lot."""

from dataclasses import replace

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.net.host import open_table
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.hosted_tables import saved_tables
from mustamaija_tui.storage.record import Match
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal
from tests.net.tables import LoopbackServer, ended, names, table_file, token_of, until
from tests.positions import position

IN_PLAY = position("4C 9C / 5C 2H / QS 7D")
LOST_BY_LAST = IN_PLAY.resign(2)


def evening(game, seats="human human casual", losses=None, target=2):
    file = table_file(seats, game, target=target)
    file.record = replace(file.record, match=Match(losses or (0,) * len(seats.split()), target))
    return file


async def at_table(net, file):
    """The table, and a sitting for each person. The computers never move."""
    server = LoopbackServer(file, Limits())
    await server.open()
    net.push_async_callback(server.close)
    tokens = [token_of(seat) for seat in file.hosted.holders]
    return server, *(Sitting.at(server.room.admit(token)) for token in tokens)


def go_on(*sittings):
    for sitting in sittings:
        sitting.act(Action("again"))


def go_home(sitting):
    sitting.act(Action("go_home"))
    sitting.act(Action("yes"))


async def test_a_latecomer_is_told_the_score_and_sits_under_their_own_name(net):
    server, first, second = await at_table(net, evening(IN_PLAY))
    guest = await net.guest(server, "Serkku")
    await until(lambda: guest.started)
    late = Sitting.at(guest)
    assert (guest.view.hand, first.scene.gathering.joining) == (
        (),
        "Serkku joins at the next deal.",
    )
    server.room.table.grant("resign", [2])
    await until(lambda: late.scene.result)
    assert late.scene.status == "At the next deal you take the seat of Fox, with its 1 loss."
    assert late.scene.result.record is None

    go_on(first, second)
    await until(lambda: guest.seats == (2,))
    assert guest.view == server.room.table.game.view(2)
    assert (names(guest), guest.score.losses) == (["Player 1", "Player 2", "Serkku"], (0, 0, 1))
    assert not server.room.finished[-1].record.players[2].human


async def test_no_more_are_promised_a_seat_than_there_are_seats(net):
    server, *_people = await at_table(net, evening(IN_PLAY))
    await net.guest(server, "Serkku")
    with pytest.raises(Refusal, match="table is full"):
        await net.guest(server, "Naapuri")


async def test_in_the_lobby_a_computers_seat_is_taken_at_once_and_goes_back_to_it(net):
    server = await net.table("human expert")
    await net.guest(server, "Aino")
    second = await net.guest(server, "Eero")
    assert names(second) == ["Aino", "Eero"]
    second.request("go_home")
    assert (await ended(second)).code == "went_home"
    assert [seat.kind for seat in server.seats] == ["human", "expert"]


async def test_one_who_goes_home_keeps_the_game_in_hand_and_is_not_dealt_in_again(net):
    server, first, second = await at_table(net, evening(IN_PLAY))
    go_home(first)
    assert server.room.table.computer_to_move
    assert second.scene.gathering.seats[0].state == "gone home"
    server.room.table.grant("resign", [2])
    go_on(second)
    assert server.room.finished[-1].record.people == [0, 1]
    assert server.room.table.record.without_stand_ins().people == [1]
    assert second.scene.position.names == ["Bear", "Player 2", "Fox"]


async def test_a_seat_that_was_given_up_is_taken_before_a_computers(net):
    server, first, second = await at_table(net, evening(LOST_BY_LAST, losses=(1, 0, 0)))
    go_home(first)
    late = server.room.admit("x" * 22, "Serkku")
    go_on(second)
    assert (late.seats, late.score.losses) == ((0,), (1, 0, 1))


async def test_a_latecomer_gets_a_game_though_everyone_else_has_gone_home(net):
    server, *people = await at_table(net, evening(LOST_BY_LAST))
    for each in people:
        go_home(each)
    assert server.room.admit("x" * 22, "Serkku").seats


async def test_a_host_who_goes_home_watches_and_the_table_stays_open(net):
    file = evening(IN_PLAY)
    file.hosted.own_token = token_of(0)
    server = LoopbackServer(file, Limits())
    host = await open_table(server, Settings())
    net.push_async_callback(server.close)
    go_home(host)
    assert host.scene.position.spectator
    assert (host.scene.draft, host.scene.position.view.hand, host.scene.stopped) == (None, (), None)


async def hosted_by_first_seat(net, watch):
    file = evening(IN_PLAY, "human human human")
    file.hosted.own_token = token_of(0)
    server = LoopbackServer(file, Limits())
    host = await open_table(server, Settings(), watch)
    net.push_async_callback(server.close)
    server.room.admit(token_of(1))
    return server.room, host


async def test_the_seat_of_a_host_who_has_stepped_out_cannot_be_claimed(net):
    room, host = await hosted_by_first_seat(net, watch=False)
    room.hand_over(0)
    room.admit("x" * 22, lender=token_of(1))
    assert (room.seat_of(token_of(0)), host.scene.stopped) == (0, None)
    assert room.seated()[0].is_host
    assert room.seated()[2].lender == token_of(1)  # The other absent player's seat could be had.


async def test_a_shared_phone_gets_a_watching_hosts_seat_but_not_their_token(net):
    room, _host = await hosted_by_first_seat(net, watch=True)
    borrower = room.admit("x" * 22, room.away()[0], lender=token_of(1))
    assert (borrower.seats, borrower.token) == ((0,), "x" * 22)


async def test_one_who_vanished_is_left_out_of_a_new_evening_until_they_return(net):
    server, first, _second = await at_table(net, evening(LOST_BY_LAST, target=1))
    room = server.room
    room.drop(room.seated()[1])
    go_on(first)
    first.act(Action("stop_waiting"))
    assert len(room.table.record.without_stand_ins().people) == 1
    await server.close()

    (file,), _damaged = saved_tables()
    reopened = LoopbackServer(file, Limits())
    await reopened.open()
    net.push_async_callback(reopened.close)
    back = reopened.room.admit(token_of(1), "Ukki")
    assert reopened.room.present() == {back.viewer}
    assert reopened.room.players[back.viewer].name == "Ukki"


async def test_one_who_vanishes_in_mid_evening_keeps_their_seat_from_latecomers(net):
    server, first, _second = await at_table(net, evening(IN_PLAY, "human human casual"))
    room = server.room
    room.table.play(0, parse_move("lead 4C"))
    room.drop(room.seated()[1])
    first.act(Action("stop_waiting"))
    room.admit("x" * 22, "Serkku")
    room.table.grant("resign", [2])
    go_on(first)
    assert [player.name for player in room.players] == ["Player 1", "Player 2", "Serkku"]
    assert room.admit(token_of(1)).viewer in room.present()


async def test_seats_are_added_and_removed_only_between_evenings(net):
    _server, first, _second = await at_table(net, evening(LOST_BY_LAST))
    with pytest.raises(Refusal, match="between evenings"):
        first.act(Action("add_seat"))


@pytest.mark.parametrize(("command", "seats"), [("add_seat", 6), ("remove_seat", 2)])
async def test_a_new_evening_has_the_seats_that_were_asked_for(net, command, seats):
    file = evening(LOST_BY_LAST, target=1)
    server, first, _second = await at_table(net, file)
    guest = await net.guest(server, token=token_of(1))
    while first.scene.allows(command):
        first.act(Action(command))
    go_on(first)
    guest.request("again")
    await until(lambda: guest.lobby.game == 2)
    assert guest.view == server.room.table.game.view(server.room.seat_of(token_of(1)))
    assert (guest.score.losses, guest.view.rules) == ((0,) * seats, default_rules(seats))


async def test_a_claim_ends_when_a_deal_removes_the_seat_that_it_asks_for(net):
    server = LoopbackServer(evening(LOST_BY_LAST, "human human human", target=1), Limits())
    await server.open()
    net.push_async_callback(server.close)
    room = server.room
    first, second = (Sitting.at(room.admit(token_of(seat))) for seat in (0, 1))
    room.players_vouch = True
    room.hand_over(2)
    first.act(Action("remove_seat"))
    claimant = room.admit("x" * 22)
    assert room.claims
    go_on(first, second)
    assert (len(first.scene.position.names), room.claims) == (2, {})
    assert claimant.stopped.code == "not_approved"


async def test_each_new_evening_draws_the_places(net):
    server, first, second = await at_table(net, evening(LOST_BY_LAST, target=1))
    places = set()
    while len(places) < 3:
        go_on(first, second)
        places.add(first.scene.position.you)
        assert server.hosted.games < 100
        server.room.table.grant("resign", [0])
