"""Whose rating is at stake, and against which level."""

from dataclasses import replace
from datetime import date

import pytest

from mustamaija_tui.app.statistics import level_to_offer
from mustamaija_tui.coach.overview import overview
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.playing import changes_to_play_as
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.table.dealing import new_game


def lose_a_duel(name, level, **details):
    record = new_game([Player(name), Player("", level)])
    Autosave().save(replace(record, game=record.game.resign(0), **details))


def offered(to, **settings):
    return level_to_offer(overview().person(to), Settings(**settings))


@pytest.mark.parametrize("level", ["playful", "master"])
def test_the_statistics_offer_the_level_chosen_in_the_menu(level):
    assert offered("", opponent=level) == level


def test_the_statistics_offer_each_person_the_level_that_they_play():
    lose_a_duel("Aino", "master", hints_used=True)
    lose_a_duel("Eero", "beginner")
    lose_a_duel("Eero", "strong", day=date.today())
    assert offered("Aino", name="Aino") == "master"
    assert offered("Eero", name="Aino", opponent="expert") == "beginner"


def test_another_person_begins_with_practice_games():
    settings = Settings(name="Aino", rated=True)
    assert changes_to_play_as(roster().called("Eero"), settings)["rated"] is False
    assert "rated" not in changes_to_play_as(roster().called("Aino"), settings)
