"""Every wait is shown with its end, and a table whose host takes no seat needs no host."""

import asyncio

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.net.host import open_table
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal
from tests.net.tables import LoopbackServer, table_file, token_of, until
from tests.positions import position

GAME = position("4C 9C 3D / 5C 2H KD / 6D 7D QS")


@pytest.fixture
async def skip(monkeypatch):
    """Moves the event loop's clock on, a second at a time."""
    loop, skipped = asyncio.get_running_loop(), [0]
    time = loop.time
    monkeypatch.setattr(loop, "time", lambda: time() + len(skipped))

    async def skip(seconds):
        for _second in range(seconds):
            skipped.append(0)
            for _turn in range(2):
                await asyncio.sleep(0)

    return skip


async def hosted(net, game, *seats, **options):
    server = LoopbackServer(table_file("human " * len(game.start.hands), game, **options), Limits())
    host = await open_table(server, Settings())
    host.server, host.room = server, server.room
    net.push_async_callback(server.close)
    return host, *(Sitting.at(server.room.admit(token_of(seat))) for seat in seats)


async def test_the_computer_takes_over_from_one_who_is_away_when_the_table_said(net, skip):
    host, waiter = await hosted(net, GAME, 1)
    for seconds, left in ((0, "2 min"), (65, "1 min"), (30, "30 s"), (20, "10 s")):
        await skip(seconds)
        told = f"Player 1 is away. The computer takes over within {left}."
        assert waiter.scene.status == host.scene.status == told
    await skip(10)
    assert waiter.scene.status == "The computer plays for Player 1."


async def test_a_long_think_is_mentioned_after_a_minute(net, skip):
    _host, thinker, waiter = await hosted(net, GAME, 0, 1)
    assert thinker.scene.status == waiter.scene.status == ""
    await skip(65)
    assert thinker.scene.wait == "The others are waiting. The computer takes over within 9 min."
    assert (thinker.scene.status, thinker.scene.guidance[:16]) == ("", "9 min left. Pick")
    assert waiter.scene.status == "Waiting for Player 1. The computer takes over within 9 min."
    await skip(555)
    assert thinker.scene.way_on.name == "come_back"


async def test_while_the_host_plays_no_clock_runs_and_anyone_can_stop_waiting(net, skip):
    host, waiter = await hosted(net, GAME, 2, own_token=token_of(1))
    await skip(130)
    assert waiter.scene.status == host.scene.status == "Player 1 is away."
    assert waiter.scene.way_on.label == host.scene.way_on.label == "Play on without Player 1"
    waiter.act(Action("stop_waiting"))
    assert waiter.scene.status == "The computer plays for Player 1."


@pytest.mark.parametrize(("game", "seconds"), [(GAME, 60), (position("4C / QS", "lead 4C"), 10)])
async def test_someone_who_is_here_gets_time_before_the_others_can_stop_waiting(
    net, skip, game, seconds
):
    host, _slow, waiter = await hosted(net, game, 0, 1)
    if game.over:
        waiter.act(Action("again"))
    await skip(seconds - 5)
    with pytest.raises(Refusal):
        waiter.act(Action("stop_waiting"))
    await skip(10)
    waiter.act(Action("stop_waiting"))
    assert host.server.hosted.games == (2 if game.over else 1)
    assert host.room.present() == ({0, 1} if game.over else {1})


async def test_someone_who_takes_their_seat_back_gets_their_time_to_think_again(net, skip):
    _host, slow, waiter = await hosted(net, GAME, 0, 1)
    await skip(65)
    waiter.act(Action("stop_waiting"))
    slow.act(Action("come_back"))
    assert not waiter.scene.allows("stop_waiting")
    await skip(65)
    assert waiter.scene.allows("stop_waiting")


async def test_a_claim_shows_its_time_and_ends_with_it(net, skip):
    host, first, _second = await hosted(net, GAME, 1, 2)
    newcomer = host.room.admit("x" * 22, "Player 1")
    assert first.scene.question.text.endswith("Is it them? (2 min)")
    await skip(125)
    assert (first.scene.question, newcomer.stopped.code) == (None, "not_answered")


async def test_a_poll_leaves_the_move_to_be_made(net):
    host, mover, asker, third = await hosted(net, GAME, 0, 1, 2)
    asker.act(Action("resign"))
    asker.act(Action("yes"))
    assert (mover.scene.question, third.scene.poll) == (None, None)
    assert mover.scene.poll.text == third.scene.question.text
    mover.act(Action("play", parse_move("lead 4C")))
    for each in (mover, third):
        each.act(Action("yes"))
    assert host.scene.status == third.scene.result.ending.verdict == "Player 2 resigned."


async def test_everyone_is_told_when_the_next_game_begins(net, skip):
    _host, ready, reader = await hosted(net, position("4C / QS", "lead 4C"), 0, 1)
    ready.act(Action("again"))
    await skip(35)
    told = "The next game begins when all are ready, or within 30 s."
    assert ready.scene.status == reader.scene.status == told
    await skip(30)
    assert not reader.scene.result


@pytest.mark.parametrize("agreed", [True, False])
async def test_all_the_players_together_can_give_a_lost_seat_back(net, agreed):
    host, first, second = await hosted(net, GAME, 1, 2)
    joining = asyncio.create_task(net.guest(host.server, "Player 1"))
    await until(lambda: first.scene.question)
    assert "asks for the seat of Player 1" in first.scene.question.text
    first.act(Action("yes"))
    assert (first.scene.question, host.room.present()) == (None, {1, 2})
    second.act(Action("yes" if agreed else "no"))
    assert host.scene.question is None
    if agreed:
        assert (await joining).viewer == 0
    else:
        with pytest.raises(Refusal):
            await joining


async def test_a_question_outlasts_the_others_moves_for_as_long_as_it_can_be_agreed_to(net):
    host, leaving, resigning = await hosted(net, GAME, 2, 1)
    table = host.room.table
    host.act(Action("turn_seat", 1))
    leaving.act(Action("step_out"))
    resigning.act(Action("resign"))
    table.play(0, parse_move("lead 4C"))
    await until(
        lambda: leaving.scene.position.view.history and resigning.scene.position.view.history
    )
    assert all(each.scene.question for each in (host, leaving, resigning))
    table.grant("resign", [2])
    await until(lambda: resigning.scene.result)
    assert resigning.scene.question is None


async def test_guests_have_no_say_over_a_seat_while_the_host_plays(net):
    host, guest = await hosted(net, GAME, 2, own_token=token_of(1))
    host.room.admit("x" * 22, "Player 1")
    host.room.seated()[2].vote(host.room.seated()[1].lobby.poll.number, True)
    assert (guest.scene.question, list(host.room.claims)) == (None, [0])
    assert host.scene.question
