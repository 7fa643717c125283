"""Undo, resigning, hints and the next game."""

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.record import Match
from tests.net.tables import away, notices, play_out, token_of, until, votes
from tests.positions import position

GAME = position("4C 9C QS / 5C 2H KD / 6D 7D", "lead 4C")
OVER = position("4C / QS", "lead 4C")
DECLINED = ["The others did not agree to the undo."]


async def asking(net, **options):
    server, asker, *others = await net.playing(GAME, allows_undo=True, **options)
    asker.request("undo")
    await until(lambda: all(other.lobby.poll for other in others))
    return server, asker, *others


async def test_undo_and_hints_are_off_unless_allowed(net):
    _server, first, *_others = await net.playing(GAME)
    for request in ("undo", "hint"):
        first.request(request)
    await until(lambda: len(notices(first)) == 2)
    assert notices(first) == ["Undo is off at this table.", "Hints are off at this table."]


async def test_a_hint_marks_the_game(net):
    server, first, *_others = await net.playing(GAME, allows_hints=True)
    first.request("hint")
    await until(lambda: server.room.table.record.hints_used)


async def test_undo_happens_when_all_agree(net):
    server, *guests = await asking(net)
    await votes(guests[1], True)
    await votes(guests[2], True)
    await until(lambda: not any(guest.view.history for guest in guests))
    assert server.room.table.record.undo_used
    await play_out(*guests)


async def test_one_no_is_enough_however_often_another_says_yes(net):
    server, asker, second, third = await asking(net)
    for _time in range(2):
        second.vote(second.lobby.poll.number, True)
    await votes(third, False)
    await until(lambda: notices(asker) == DECLINED and second.lobby.poll is None)
    assert server.room.table.game == GAME


async def test_a_vote_survives_the_reloads_of_those_who_take_part(net):
    server, *_guests = await asking(net)
    asker, second, third = [await net.guest(server, token=token_of(seat)) for seat in range(3)]
    await votes(second, True)
    await votes(third, False)
    await until(lambda: notices(asker) == DECLINED)


async def test_a_late_vote_does_not_answer_the_next_poll(net):
    server, asker, second, third = await asking(net)
    first_poll = third.lobby.poll.number
    await votes(second, False)
    await until(lambda: notices(asker))
    asker.request("resign")
    await until(lambda: third.lobby.poll and third.lobby.poll.kind == "resign")
    third.vote(first_poll, False)
    await votes(third, True)
    await until(lambda: second.lobby.poll and second.lobby.poll.kind == "resign")
    await votes(second, True)
    await until(lambda: server.room.table.game.resigned == 0)


async def test_nobody_resigns_alone_while_other_people_hold_cards(net):
    server, asker, second, _third = await net.playing(GAME)
    asker.request("resign")
    await votes(second, False)
    await until(lambda: notices(asker) == ["The game goes on: not everyone agreed to end it."])
    assert not server.room.table.game.over


async def test_computers_and_people_who_are_out_are_not_asked_about_a_resignation(net):
    game = position("4C / 5C 2H KD / 6D 7D QS", "lead 4C")
    server, _out, asker = await net.playing(game, "human human casual")
    asker.request("resign")
    await until(lambda: server.room.table.game.resigned == 1)


async def test_playing_on_is_a_no(net):
    _server, asker, second, _third = await asking(net)
    second.send(parse_move("take"))
    await until(lambda: "someone played on" in "".join(notices(asker)))


async def test_silence_is_a_no(net):
    server, asker, *_others = await net.playing(GAME, allows_undo=True, limits={"vote_wait": 0})
    asker.request("undo")
    await until(lambda: notices(asker) == ["The move stands: not everyone answered in time."])
    assert server.room.table.game == GAME


async def test_no_undo_behind_the_back_of_one_who_is_away(net):
    _server, asker, second, _third = await net.playing(GAME, allows_undo=True)
    second.leave()
    await until(lambda: away(asker))
    asker.request("undo")
    await until(lambda: "someone is away" in "".join(notices(asker)))


async def test_computers_are_not_asked(net):
    game = position("4C 9C QS / 5C 2H KD", "lead 4C", "beat 4C:5C", "lead KD")
    _server, guest = await net.playing(game, "human casual", allows_undo=True)
    guest.request("undo")
    await until(lambda: not guest.view.history)


async def test_no_undo_once_all_cards_are_known(net):
    server = await net.table(game=OVER, allows_undo=True)
    client = await net.client(server, token=server.hosted.holders[0].token)
    await client.send("ask", request="undo")
    assert (await client.next("refused"))["code"] == "game_over"


async def test_the_match_goes_on_when_all_are_ready(net):
    server, first, second = await net.playing(OVER, target=2)
    first.request("again")
    await until(lambda: second.lobby.seats[0].state == "ready")
    assert server.room.table.game.over
    second.request("again")
    await until(lambda: first.view.phase == second.view.phase == "lead")
    assert first.score == Match((0, 1), 2)
    assert (first.view.to_move, first.finished_record) == (1, None)
    await play_out(first, second)
    assert sum(second.score.losses) == 2


async def test_the_match_does_not_wait_for_ever(net):
    _server, first, second = await net.playing(OVER, limits={"next_game_wait": 0})
    first.request("again")
    await until(lambda: second.view.phase == "lead")


async def test_readiness_survives_a_reload(net):
    server, first, second = await net.playing(OVER)
    first.request("again")
    await until(lambda: second.lobby.seats[0].state == "ready")
    first.leave()
    await until(lambda: 0 not in server.room.seated())
    back = await net.guest(server, token=token_of(0))
    assert back.lobby.seats[0].state == "ready"


async def test_the_result_waits_for_one_who_drops_out_until_another_says_stop_waiting(net):
    _server, first, second = await net.playing(OVER, limits={"next_game_wait": 3600})
    first.request("again")
    await until(lambda: second.lobby.seats[0].state == "ready")
    second.leave()
    await until(lambda: first.lobby.held_up_by == (1,))
    assert first.view.phase == "over"
    first.request("stop_waiting")
    await until(lambda: first.lobby.game == 2)
