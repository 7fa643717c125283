"""Undo, hints and the next game."""

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.record import Match
from tests.net.tables import away, notices, play_out, until
from tests.positions import position

GAME = position("4C 9C QS / 5C 2H KD / 6D 7D", "lead 4C")
OVER = position("4C / QS", "lead 4C")
DECLINED = ["The others did not agree to the undo."]


async def asking(net, **options):
    server, asker, *others = await net.playing(GAME, allows_undo=True, **options)
    asker.request("undo")
    await until(lambda: all(other.lobby.undo_asker == 0 for other in others))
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
    guests[1].request("agree")
    guests[2].request("agree")
    await until(lambda: not any(guest.view.history for guest in guests))
    assert server.room.table.record.undo_used
    await play_out(*guests)


async def test_one_no_is_enough_however_often_another_says_yes(net):
    server, asker, second, third = await asking(net)
    second.request("agree")
    second.request("agree")
    third.request("disagree")
    await until(lambda: notices(asker) == DECLINED and second.lobby.undo_asker is None)
    assert server.room.table.game == GAME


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


async def test_the_match_does_not_wait_for_one_who_leaves(net):
    _server, first, second = await net.playing(OVER, limits={"next_game_wait": 3600})
    first.request("again")
    await until(lambda: second.lobby.seats[0].state == "ready")
    second.leave()
    await until(lambda: first.view.phase == "lead")
