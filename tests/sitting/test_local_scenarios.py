"""The same scenarios at a table in this process, on the screen and in plain mode."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.record import Match
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.ui.screens.table import TableScreen
from tests.net.tables import until
from tests.positions import position, record_of
from tests.sitting.players import AtTheScreen, reading_lines
from tests.ui.driver import using

LEADING = position("3D 4C 5C QS / KD AD 9C")
ANSWERING = position("KD 2C 9C / 3D 4C QS", "lead 3D", leader=1)


@asynccontextmanager
async def at_the_screen(sitting, _monkeypatch, _capsys):
    async with using(lambda: TableScreen(sitting)) as person:
        yield AtTheScreen(person)


@pytest.fixture(params=[at_the_screen, reading_lines])
def sitting(request, monkeypatch, capsys):
    """Gives the player in seat 0, and the table."""

    @asynccontextmanager
    async def sit(game, rival="casual", **marks):
        table = Table(replace(record_of(game, "human:Aino", rival), **marks))
        async with request.param(Sitting.at(LocalClient(table)), monkeypatch, capsys) as player:
            await player.reads("Aino")
            yield player, table

    return sit


async def test_resigning_is_asked_about_and_loses_the_game_and_the_match_goes_on(sitting):
    async with sitting(LEADING, match=Match((0, 0), 2)) as (player, table):
        for yes in (False, True):
            await player.does("resign")
            await player.reads("Resign? The game ends")
            assert not table.game.over
            await player.answers(yes)
        await player.reads("You resigned.")
        assert table.game.resigned == 0
        await player.does("again")
        await until(lambda: not table.game.over)
        assert table.record.match.losses == (1, 0)


async def test_a_practice_game_offers_help_and_nothing_that_needs_a_network(sitting):
    async with sitting(LEADING) as (player, _table):
        assert await player.on_offer() - {"undo"} == {"hint", "judge", "resign"}
        await player.does("laugh")
        await player.reads("That cannot be done")


async def test_a_rated_game_offers_no_help_and_says_why(sitting):
    async with sitting(LEADING, rated=True) as (player, table):
        assert await player.on_offer() == {"resign"}
        await player.does("hint")
        await player.reads("This is a rated game")
        assert not table.record.assisted


async def test_a_hint_fills_in_the_move_and_marks_the_game(sitting):
    async with sitting(LEADING) as (player, table):
        await player.does("hint")
        await player.reads("Hint: lead")
        await player.sends()
        await until(lambda: table.game.moves)
        assert table.record.hints_used


async def test_a_verdict_plays_nothing(sitting):
    async with sitting(position("3D QS / KD 2C")) as (player, table):
        await player.picks_first_card()
        await player.does("judge")
        await player.reads("Better: lead")
        assert not table.game.moves


async def test_undo_goes_back_past_the_computers_moves_and_redo_returns(sitting):
    game = position("3D 4C 5C 6H 7S QS / KD AD 9C 2S 3S 2H")
    async with sitting(game) as (player, table):
        await player.picks_first_card()
        await player.sends()
        await until(lambda: table.game.moves and not table.computer_to_move)
        played = table.game
        await player.does("undo")
        await until(lambda: table.game == game)
        await player.does("redo")
        await until(lambda: table.game == played)
        assert table.record.undo_used


async def test_a_card_that_cannot_beat_is_refused_with_its_reason(sitting):
    async with sitting(ANSWERING) as (player, table):
        await player.picks_first_card()
        await player.reads("Wrong suit")
        assert table.game == ANSWERING


async def test_two_people_see_their_cards_in_turn_and_undo_together(sitting):
    async with sitting(LEADING, "human:Eero") as (player, table):
        await player.does("show_cards")
        await player.picks_first_card()
        await player.sends()
        await until(lambda: table.game.moves)
        await player.does("undo")
        await player.reads("Everyone should agree.")
        await player.answers(True)
        await until(lambda: table.game == LEADING)


async def test_one_of_two_people_resigns_only_if_everyone_agrees(sitting):
    async with sitting(LEADING, "human:Eero") as (player, table):
        await player.does("show_cards")
        await player.does("resign")
        await player.reads("Everyone should agree.")
        await player.answers(True)
        await player.reads("Aino resigned.")
        assert table.game.resigned == 0


async def test_after_a_game_the_same_deal_can_be_played_again(sitting):
    last_card = position("4C / QS 9C")
    async with sitting(last_card) as (player, table):
        await player.picks_first_card()
        await player.sends()
        await player.reads("is left with Maija.")
        await player.does("same_deal")
        await until(lambda: table.game == last_card)
        assert table.record.practice
