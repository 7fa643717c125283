"""The menu and all behind it, with each scenario run on the full screen and in plain mode."""

import re
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from unittest.mock import Mock

import pytest

from mustamaija_tui.app.daily import open_daily
from mustamaija_tui.coach.lessons import TUTORIAL_COURSE
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.storage.games import Autosave, keep_game, stored_games
from mustamaija_tui.storage.progress import mark_solved
from mustamaija_tui.storage.record import Match, Player
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.table.dealing import new_game, rated_game
from tests.app.visitors import at_the_screen, in_lines
from tests.people import called
from tests.positions import position, random_game, record_of, secret_cards

AINO, FOX = Player("Aino"), Player("", "casual")
WON = position("2C / QS", "lead 2C")
SHORT = position("3D 4H QS / KD 2C 5S", "lead 3D", "beat 3D:KD", "lead 2C", "beat 2C:4H", "lead QS")


@pytest.fixture(params=[at_the_screen, in_lines])
def first_visit(request, monkeypatch, capsys):
    return partial(request.param, monkeypatch, capsys)


@pytest.fixture
def visit(first_visit):
    save_settings(offer_tutorial=False)
    return first_visit


def latest():
    return read_record(stored_games()[0])


def played(game, **details):
    """A game of Aino's against the computer, in the History."""
    record = replace(new_game([AINO, FOX]), game=game, deal=None, **details)
    Autosave().save(record)
    return record


@pytest.mark.parametrize(
    ("key", "kinds"),
    [
        ("2", "human learner"),
        ("5", "human strong"),
        ("g", "human learner"),
    ],
)
async def test_one_key_deals_a_game_which_is_practice_unless_asked(visit, key, kinds):
    save_settings(name="Aino", opponent="learner")
    async with visit() as visitor:
        await visitor.choose(key)
    record = latest()
    assert [player.kind for player in record.players] == kinds.split()
    assert (record.players[0].name, record.rated) == ("Aino", key == "g")
    assert (record.deal == int(f"{date.today():%Y%m%d}")) == (key == "5")


@pytest.mark.parametrize("name", ["", "[b]Äijä"])
async def test_a_first_launch_asks_a_name_and_leads_to_the_easiest_table(first_visit, name):
    async with first_visit() as visitor:
        assert "What is your name?" in visitor.text
        await visitor.reply(name)
        await visitor.answer(False)
        await visitor.notice("The porch")
    assert (latest().stop, latest().players[0].name) == ("porch", name or "Player")
    assert load_settings()[0].name == name
    async with first_visit() as visitor:
        assert "Continue the last game" in visitor.text
        await visitor.notice(f"The porch: {name or 'Player'}, Bunny")


async def test_the_tutorial_ends_at_the_easiest_table(first_visit):
    async with first_visit() as visitor:
        await visitor.reply("Aino")
        await visitor.reply("")
        await visitor.notice("Lesson 1")
        for _lesson in TUTORIAL_COURSE.lessons:
            await visitor.skip_lesson()
        await visitor.notice("The porch")
    assert (latest().stop, latest().players[0].name) == ("porch", "Aino")
    assert load_settings()[0].opponent == "beginner"


async def test_someone_who_has_played_before_is_not_welcomed(first_visit):
    played(WON)
    async with first_visit() as visitor:
        assert "Human against human" in visitor.text


async def test_two_people_are_asked_their_names(visit):
    save_settings(name="Aino")
    async with visit() as visitor:
        await visitor.choose("1")
        await visitor.reply("")
        await visitor.reply("Eero")
    assert latest().players == (AINO, Player("Eero"))


async def test_an_evening_is_a_short_match_in_mixed_company(visit):
    save_settings(opponent="learner")
    async with visit() as visitor:
        await visitor.choose("3")
        await visitor.notice("Evening · game 1")
    assert {player.kind for player in latest().players[1:]} == {"beginner", "learner", "casual"}
    assert (latest().match.target, latest().rated) == (2, False)


async def test_the_tour_opens_at_the_next_stop_and_keeps_the_rest_closed(visit):
    mark_solved(called(), "tour-campfire")
    async with visit() as visitor:
        assert "Stop 5 of 9: The dance" in visitor.text
        await visitor.choose("4")
        await visitor.sit_at(6, "The train")
        assert "Survive this first: The dance." in visitor.text
        assert not stored_games()
        await visitor.sit_at(5, "The dance")
        await visitor.notice("Rated · The dance")
    assert (latest().stop, latest().rated, latest().game.rules.passing) == ("dance", True, True)


async def test_a_waiting_rated_game_is_continued_and_no_second_one_starts(visit):
    save_settings(name="aino")
    Autosave().save(waiting := rated_game([AINO, FOX]))
    played(SHORT.after(0))
    async with visit() as visitor:
        await visitor.choose("6")
        await visitor.notice("Continue the rated game")
        await visitor.choose("m")
        await visitor.start(rated=True)
        assert "You have an unfinished rated game" in visitor.text
        await visitor.to_menu()
        await visitor.choose("g")
    assert (len(stored_games()), latest().game_id, latest().rated) == (2, waiting.game_id, True)


@pytest.mark.parametrize("from_history", [False, True])
async def test_a_match_is_continued_between_its_games(visit, from_history):
    played(WON, match=Match((0, 0), 3))
    async with visit() as visitor:
        await visitor.choose("h" if from_history else "c")
        if from_history:
            await visitor.with_newest_game("continue")
        await visitor.notice("Your ")
    assert (latest().match, latest().game.over) == (Match((0, 1), 3), False)


async def test_the_deal_of_the_day_is_a_new_one_after_midnight(visit, monkeypatch):
    monkeypatch.setattr("mustamaija_tui.ui.screens.menu.SECONDS_BETWEEN_LOOKS_AT_THE_DATE", 0.01)
    record, autosave = open_daily(date.today(), called())
    autosave.save(replace(record, game=record.game.resign(0)))
    async with visit() as visitor:
        await visitor.notice("left with Maija, 1 day in a row")
        tomorrow = date.today() + timedelta(days=1)
        monkeypatch.setattr("mustamaija_tui.app.menu.date", Mock(today=lambda: tomorrow))
        await visitor.notice_gone("left with Maija")
        assert "1 day in a row" in visitor.text
        await visitor.choose("5")
    assert (latest().day, latest().practice) == (tomorrow, False)


async def test_a_custom_table_is_played_and_remembered_without_its_deal(visit):
    async with visit() as visitor:
        await visitor.choose("m")
        await visitor.pick("Seats", "5")
        await visitor.pick("Seat 2", "Human")
        await visitor.write("Name in seat 2", "[b]Äijä")
        await visitor.pick("Seat 4", "Learner")
        await visitor.pick("Passing", "allowed")
        assert "House rules" in visitor.text
        await visitor.pick("Losses that end a match", "3")
        await visitor.write("Deal number", "42")
        await visitor.start()
    first = latest()
    assert [player.kind for player in first.players] == [
        "human",
        "human",
        "casual",
        "learner",
        "casual",
    ]
    assert (first.players[1].name, first.game.rules) == ("[b]Äijä", Rules(passing=True))
    assert (first.deal, first.match.target, first.rated) == (42, 3, False)
    async with visit() as visitor:
        await visitor.choose("m")
        await visitor.start()
    again = latest()
    assert (again.players, again.match) == (first.players, first.match)
    assert again.game.rules == first.game.rules
    assert again.deal != 42


async def test_a_custom_table_is_rated_only_if_its_seats_and_deal_allow(visit):
    async with visit() as visitor:
        await visitor.choose("m")
        for change, label, spoiling, mending in [
            (visitor.pick, "Seat 2", "Human", "Beginner"),
            (visitor.write, "Deal number", "7", ""),
        ]:
            await change(label, spoiling)
            await visitor.look_again()
            assert "Start a rated game" not in visitor.text
            await change(label, mending)
            assert "Start a rated game" in visitor.text
        await visitor.start(rated=True)
    assert (latest().rated, latest().deal, len(latest().players)) == (True, None, 4)


@pytest.mark.parametrize(
    ("game", "details", "told"),
    [
        (WON, {}, ["Aino won"]),
        (WON, {"rated": True}, ["Aino won", "rated"]),
        (WON, {"undo_used": True}, ["Aino won", "aided"]),
        (SHORT.after(2).resign(0), {"rated": True}, ["Aino resigned", "rated"]),
    ],
)
async def test_the_history_tells_rated_aided_and_resigned_games_apart(visit, game, details, told):
    played(game, **details)
    async with visit() as visitor:
        await visitor.choose("h")
        marks = ("Aino won", "Aino resigned", "rated", "aided")
        assert [mark for mark in marks if mark in visitor.text] == told


@pytest.mark.parametrize(
    ("command", "why"),
    [("review", "only when it is over"), ("export", "only when it is over"), ("delete", "cannot")],
)
async def test_an_unfinished_rated_game_can_only_be_continued(visit, home, command, why):
    record = played(SHORT.after(2), rated=True)
    async with visit() as visitor:
        await visitor.choose("h")
        await visitor.with_newest_game(command)
        assert why in visitor.text
        assert not visitor.cards
    assert (latest(), (home / "exports").exists()) == (record, False)


async def test_a_game_is_exported_and_deleted_only_on_a_yes(visit, home):
    record = played(WON)
    async with visit() as visitor:
        await visitor.choose("h")
        await visitor.with_newest_game("export")
        assert [read_record(path) for path in (home / "exports").iterdir()] == [record]
        for yes in (False, True):
            assert stored_games()
            await visitor.with_newest_game("delete")
            await visitor.answer(yes)
        await visitor.notice("No games yet")
    assert not stored_games()


async def test_reviewing_an_unfinished_game_marks_it_and_keeps_the_other_hand_secret(visit):
    game = random_game(2, seats=2).after(4)
    keep_game(record_of(game, "human", "casual"))
    async with visit() as visitor:
        await visitor.choose("h")
        await visitor.with_newest_game("review")
        assert latest().assisted
        for move in range(1, 5):
            await visitor.go_to_move(move)
            await visitor.ask_for_everything()
            assert visitor.cards & set(game.after(move - 1).state.hands[0])
            assert not visitor.cards & secret_cards(game, 0)
        await visitor.view_all_hands()
        await visitor.ask_for_everything()
        assert visitor.cards & secret_cards(game, 0)


@pytest.mark.parametrize("moves", [0, 2])
async def test_a_resigned_game_is_reviewed_to_its_end(visit, moves):
    played(SHORT.after(moves).resign(0), rated=True)
    async with visit() as visitor:
        await visitor.choose("h")
        await visitor.with_newest_game("review")
        if moves:
            assert "resigns" not in visitor.text
            await visitor.go_to_move(moves)
        assert "Aino resigns." in visitor.text
        assert "100%" not in visitor.text or moves


@pytest.mark.parametrize("move", [1, 2], ids=["own move", "computer's move"])
async def test_a_branch_is_practice_beside_the_match_with_everyone_in_their_seat(visit, move):
    record = played(SHORT.after(4), match=Match((1, 0), 3))
    async with visit() as visitor:
        await visitor.choose("h")
        await visitor.with_newest_game("review")
        await visitor.go_to_move(move)
        await visitor.branch_before_this_move()
    branch, source = map(read_record, stored_games())
    assert (branch.players, branch.match, branch.practice) == (record.players, None, True)
    assert branch.game.moves[: move - 1] == record.game.moves[: move - 1]
    assert (source.game, source.match) == (record.game, record.match)


@pytest.mark.parametrize(("key", "seats"), [("2", 2), ("3", 4)])
async def test_the_menu_says_rated_or_practice_and_deals_what_it_says(visit, key, seats):
    save_settings(name="Aino")
    async with visit() as visitor:
        assert re.search(r"computer,? practice.*animals,? practice", visitor.text, re.DOTALL)
        await visitor.choose("0")
        assert re.search(r"computer,? rated.*animals,? rated", visitor.text, re.DOTALL)
        await visitor.choose(key)
    assert (latest().rated, len(latest().players)) == (True, seats)
    async with visit() as visitor:
        await visitor.choose(key)
        await visitor.notice("Your last rated game is unfinished")
        await visitor.choose("0")
        await visitor.choose(key)
    assert (latest().rated, len(latest().players)) == (False, seats)
