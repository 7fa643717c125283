"""The same scenarios at one network table on the screen, in plain mode and on the page."""

from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.sitting.commands import REACTIONS
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.updates import Reacted
from mustamaija_tui.ui.network.lobby import LobbyScreen
from tests.net.conftest import net  # noqa: F401
from tests.net.tables import notices, token_of, until, votes
from tests.positions import position
from tests.sitting.players import AtTheScreen, OnThePage, reading_lines
from tests.ui.driver import using
from tests.web.pages import Page

LEADING = position("3D 4C QS / KD AD 9C")
ANSWERED = position("3D 4C QS / KD AD 9C", "lead 3D", "beat 3D:KD")
ALWAYS = {"resign", "step_out", "go_home", *REACTIONS}


@asynccontextmanager
async def at_the_screen(network, server, **_unused):
    guest = await network.guest(server, token=token_of(0))
    async with using(lambda: LobbyScreen(Sitting.at(guest))) as person:
        yield AtTheScreen(person)


@asynccontextmanager
async def in_lines(network, server, monkeypatch, capsys):
    guest = await network.guest(server, token=token_of(0))
    async with reading_lines(Sitting.at(guest), monkeypatch, capsys) as player:
        yield player


@asynccontextmanager
async def on_the_page(network, server, **_unused):
    yield OnThePage(await Page.open(network, server, token=token_of(0)))


@pytest.fixture(params=[at_the_screen, in_lines, on_the_page])
def sitting(request, net, monkeypatch, capsys):  # noqa: F811
    """Gives the player in seat 0, the guest in seat 1, and the room."""
    front_end = partial(request.param, monkeypatch=monkeypatch, capsys=capsys)

    @asynccontextmanager
    async def sit(game, **terms):
        server = await net.table(game=game, web=True, **terms)
        other = await net.guest(server, token=token_of(1))
        async with AsyncExitStack() as stack:
            player = await stack.enter_async_context(front_end(net, server))
            await player.reads("Player 2")
            yield player, other, server.room

    return sit


async def test_resigning_is_asked_about_and_loses_the_game_and_the_match_goes_on(sitting):
    async with sitting(ANSWERED, target=2) as (player, other, room):
        for yes in (False, True):
            await player.does("resign")
            await player.reads("Resign? If the others agree")
            assert not room.table.game.over
            await player.answers(yes)
        await votes(other, True)
        await player.reads("You resigned.")
        await until(lambda: other.finished_record)
        assert (other.finished_record.game.resigned, other.score.losses) == (0, (1, 0))

        await player.does("again")
        await player.reads("when all are ready, or within 1 min.")
        other.request("again")
        await until(lambda: not room.table.game.over)
        assert room.table.record.match.losses == (1, 0)


async def test_only_what_the_host_allows_is_offered_and_the_rest_says_why(sitting):
    async with sitting(LEADING) as (player, _other, room):
        assert await player.on_offer() == ALWAYS
        for command, why in {"hint": "Hints are off", "undo": "Undo is off"}.items():
            await player.does(command)
            await player.reads(why)
        assert not room.table.record.assisted


async def test_a_hint_fills_in_the_move_and_marks_the_game(sitting):
    async with sitting(LEADING, allows_hints=True) as (player, _other, room):
        assert await player.on_offer() == {"hint", "judge", *ALWAYS}
        await player.does("hint")
        await player.reads("Hint: lead")
        await player.sends()
        await until(lambda: room.table.game.moves)
        assert room.table.record.hints_used


async def test_a_verdict_plays_nothing(sitting):
    async with sitting(position("3D QS / KD 2C"), allows_hints=True) as (player, _other, room):
        await player.picks_first_card()
        await player.does("judge")
        await player.reads("Better: lead")
        assert not room.table.game.moves


async def test_undo_needs_the_others_yes_in_both_directions(sitting):
    async with sitting(ANSWERED, allows_undo=True) as (player, other, room):
        other.request("undo")
        await player.reads("Player 2 wants to take back 1 move.")
        await player.answers(False)
        await until(lambda: notices(other) == ["The others did not agree to the undo."])
        assert room.table.game == ANSWERED

        await player.does("undo")
        await player.reads("Asking the others")
        await votes(other, True)
        await until(lambda: not room.table.game.moves)


async def test_a_card_out_of_turn_is_refused_and_comings_and_goings_are_told(sitting):
    async with sitting(ANSWERED) as (player, other, _room):
        await player.picks_first_card()
        await player.reads("It is not your turn.")
        other.leave()
        await player.reads("Player 2 is away.")


async def test_the_computer_stands_in_at_a_live_table_until_the_seat_is_taken_back(sitting):
    async with sitting(LEADING.play(parse_move("lead 4C"))) as (player, _other, room):
        room.hand_over(0)
        await player.reads("The computer is playing for you.")
        await player.does("come_back")
        await until(lambda: room.table.record.players[0].human)


async def test_a_player_leaves_their_seat_to_the_computer_and_comes_back(sitting):
    async with sitting(ANSWERED) as (player, _other, room):
        await player.does("step_out")
        await player.reads("Let the computer play for you?")
        await player.answers(True)
        await player.reads("The computer is playing for you.")
        await player.does("come_back")
        await until(lambda: room.present() == {0, 1})


async def test_the_end_of_a_wait_is_shown(sitting):
    async with sitting(ANSWERED) as (player, other, _room):
        other.leave()
        await player.reads("The computer takes over within 2 min.")


async def test_reactions_go_both_ways(sitting):
    async with sitting(ANSWERED) as (player, other, _room):
        await player.does("laugh")
        await until(lambda: Reacted(0, "laugh") in other.heard)
        other.request("groan")
        await player.reads("Oh no!")


@pytest.mark.parametrize(("hand", "offered"), [("KD 2C", True), ("2D 2C", False)])
async def test_the_cheapest_defence_is_offered_only_if_there_is_one(sitting, hand, offered):
    game = position(f"{hand} / 3D 4C QS", "lead 3D", leader=1)
    async with sitting(game) as (player, _other, room):
        await player.reads("Your answer")
        assert await player.is_offered_the_cheapest_defence() == offered
        await player.asks_for_the_cheapest_defence()
        if not offered:
            await player.reads("You cannot beat any of these cards.")
            return
        await player.sends()
        await until(lambda: room.table.game.moves[1:] == (parse_move("beat 3D:KD"),))
