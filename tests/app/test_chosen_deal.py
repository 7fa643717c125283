"""A deal is new to each person only once."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from mustamaija_tui.app.chosen_deal import begin_chosen_deal
from mustamaija_tui.app.daily import open_daily
from mustamaija_tui.storage.games import Autosave, delete_game, keep_game, stored_games
from mustamaija_tui.storage.people import change_person, roster
from mustamaija_tui.storage.record import Player, deal_of_the_day
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.table.dealing import new_game
from tests.people import called
from tests.plain.conftest import typing  # noqa: F401

TOMORROW = date.today() + timedelta(days=1)


def dealt(name, number):
    return new_game([Player(name), Player("", "casual")], number=number)


def resigned(record):
    return replace(record, game=record.game.resign(0))


def test_only_the_first_game_of_a_seed_is_unaided(typing):  # noqa: F811
    for _game in range(3):
        typing(["play", "--seed", 3], "resign|yes")
    assert [read_record(path).assisted for path in stored_games()] == [True, True, False]


def test_a_deal_is_new_to_another_person_and_another_deal_to_the_same():
    keep_game(resigned(begin_chosen_deal(dealt("Aino", 3))))
    assert not begin_chosen_deal(dealt("Eero", 3)).practice
    assert not begin_chosen_deal(dealt("Aino", 30)).practice
    assert begin_chosen_deal(dealt("aino", 3)).practice


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_deal_that_is_only_in_the_history_has_been_seen(encoding):
    path = keep_game(resigned(dealt("Aino", 3)))
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding)
    assert begin_chosen_deal(dealt("Aino", 3)).practice


def test_a_deal_that_computers_played_has_been_seen():
    begin_chosen_deal(new_game([Player("", "casual")] * 2, number=3))
    assert begin_chosen_deal(dealt("Aino", 3)).practice


def test_a_new_name_does_not_make_a_deal_new():
    begin_chosen_deal(dealt("Aino", 3))
    aino = change_person(roster().called("Aino"))
    change_person(aino, name="Ainikki")
    assert begin_chosen_deal(dealt("Ainikki", 3)).practice


def test_looking_ahead_in_a_second_game_marks_only_ones_own_unfinished_game():
    own = keep_game(begin_chosen_deal(dealt("Aino", 3)))
    others = keep_game(begin_chosen_deal(dealt("Eero", 3)))
    begin_chosen_deal(dealt("Aino", 3))
    assert read_record(own).practice
    assert not read_record(others).practice


def test_anothers_rehearsal_leaves_a_half_played_deal_of_the_day_unmarked():
    record, _autosave = open_daily(TOMORROW, called("Aino"))
    path = keep_game(record)
    Autosave().save(dealt("Eero", record.deal))
    assert not read_record(path).practice


@pytest.mark.parametrize(("name", "seen"), [("Aino", True), ("Eero", False)])
def test_tomorrows_deal_stays_seen_when_its_game_is_deleted(name, seen):
    delete_game(keep_game(resigned(dealt("Aino", deal_of_the_day(TOMORROW)))))
    record, _autosave = open_daily(TOMORROW, called(name))
    assert record.practice == seen


def test_a_damaged_note_stops_nothing(home):
    begin_chosen_deal(dealt("Aino", 3))
    [note] = home.rglob("seen-deals/3/*.json")
    note.write_bytes(b"\xff{")
    assert not begin_chosen_deal(dealt("Aino", 3)).practice
    assert begin_chosen_deal(dealt("Aino", 3)).practice
