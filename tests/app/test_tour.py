"""The evening and the tour."""

import sys
from dataclasses import replace
from datetime import date, timedelta

import pytest

from mustamaija_tui.app.seating import sit_down
from mustamaija_tui.app.tour import StopState, Tour, stop_of, stops
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.commands import AFTER_A_GAME
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import Autosave, stored_games
from mustamaija_tui.storage.progress import mark_solved
from mustamaija_tui.storage.record import Match, Player
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.table.dealing import mixed_company, practice_from, rated_game
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import characters
from mustamaija_tui.ui.drawing.art import pictures
from mustamaija_tui.ui.screens.table import TableScreen
from mustamaija_tui.ui.screens.tour import TourScreen
from tests.people import called
from tests.plain.conftest import typing  # noqa: F401
from tests.positions import position, record_of
from tests.sitting.behind import table_of
from tests.ui.driver import using
from tests.ui.test_screens import cut_off

PORCH, JETTY, _SAUNA, _CAMPFIRE, DANCE, _TRAIN, _ICE, _FELL, CELLAR = stops()


def sit(stop, name="Aino"):
    sitting = sit_down(*stop.sit_down(called(name)))
    table_of(sitting).open()
    return sitting, table_of(sitting)


def lose(sitting, table, *losers):
    for loser in losers:
        if sitting.scene.result:
            sitting.act(Action("again"))
        table.grant("resign", [loser])


def test_the_stops_are_practice_and_then_rated_and_end_in_a_duel_with_the_collector():
    assert [stop.rated for stop in stops()] == sorted(stop.rated for stop in stops())
    assert {len(stop.company) + 1 for stop in stops()[:-1]} == {3, 4, 5}
    assert (PORCH.rated, CELLAR.rated, CELLAR.company) == (False, True, ["Hamster"])
    assert {stop.id for stop in stops()} <= pictures().keys()


@pytest.mark.parametrize(("losers", "passed"), [([0, 1, 1], 1), ([1, 0, 0], 0), ([1, 2], 0)])
def test_only_surviving_a_whole_evening_opens_the_next(losers, passed):
    lose(*sit(PORCH), *losers)
    assert Tour(called("Aino")).passed == passed
    assert Tour(called("Aino")).state_of(JETTY) is (
        StopState.CURRENT if passed else StopState.CLOSED
    )


def test_an_evening_that_is_stored_as_over_has_opened_the_next_stop(monkeypatch):
    sitting, table = sit(PORCH)
    lose(sitting, table, 1)
    sitting.act(Action("again"))
    save = Autosave.save
    monkeypatch.setattr(Autosave, "save", lambda *args: sys.exit(save(*args)))
    with pytest.raises(SystemExit):  # As if killed the moment that the last game was on disk.
        lose(sitting, table, 1)
    assert (PORCH.unfinished(called("Aino")), Tour(called("Aino")).passed) == (None, 1)


@pytest.mark.parametrize(("loser", "won"), [(1, True), (0, False)])
def test_one_game_decides_the_last_duel(loser, won):
    sitting, table = sit(CELLAR)
    assert sitting.scene.heading == "Rated · The cellar · game 1"
    lose(sitting, table, loser)
    assert (table.record.score.decided, Tour(called("Aino")).finished) == (True, won)


def test_every_game_of_a_later_evening_is_rated_and_stored_once():
    sitting, table = sit(DANCE)
    assert not sitting.scene.allows("hint")
    lose(sitting, table, 0, 1, 1)
    records = list(map(read_record, stored_games()))
    assert [(it.rated, it.deal, it.stop) for it in records] == [(True, None, "dance")] * 3
    assert len({record.game_id for record in records}) == 3


@pytest.mark.parametrize("between_games", [False, True])
def test_sitting_down_again_continues_the_evening(between_games):
    sitting, table = sit(DANCE)
    lose(sitting, table, 0)
    if not between_games:
        sitting.act(Action("again"))
    assert DANCE.sit_down(called("aino"))[0].game_id == table.record.game_id
    assert DANCE.sit_down(called("Eero"))[0].score.losses == (0,) * 5


def test_a_rated_game_that_waits_elsewhere_comes_first():
    Autosave().save(rated_game([Player("Aino"), Player("", "casual")]))
    with pytest.raises(Refusal, match="unfinished rated game"):
        DANCE.sit_down(called("Aino"))
    assert PORCH.sit_down(called("Aino"))[0].stop == "porch"


def test_a_copy_that_is_played_on_is_no_part_of_the_tour():
    practice, rated = (stop.sit_down(called(""))[0] for stop in (PORCH, DANCE))
    copies = practice_from(practice), replace(rated, rated=False), replace(rated, stop="moon")
    assert not any(map(stop_of, copies))


def test_progress_that_cannot_be_saved_is_told(home):
    sitting, table = sit(PORCH)
    (home / "people").write_text("A file is in the folder's way.")
    sitting.listen((heard := []).append)
    lose(sitting, table, 1, 1)
    assert "Progress was not saved" in heard[-1].words()


def test_between_games_only_the_next_one_is_offered():
    sitting, table = sit(PORCH)
    lose(sitting, table, 0)
    assert list(filter(sitting.scene.allows, [*AFTER_A_GAME, "undo"])) == ["again"]
    assert sitting.scene.result.ending.stakes == "Once more, and you are the evening's Musta Maija."


def test_the_ending_recalls_the_weightiest_moments():
    moves = "lead 3C 4C 5C 6C 7C 8C", "take", "lead QS", "take"
    game = position("3C 4C 5C 6C 7C 8C 2D / 7D / QS", *moves).resign(1)
    table = Table(replace(record_of(game, "human", "casual", "master"), match=Match((0, 1, 0), 2)))
    ending = Sitting.at(LocalClient(table)).scene.result.ending
    assert ending.verdict == "Fox is the evening's Musta Maija!"
    assert ending.recollections == [
        "In game 2, Owl went out by leading Maija.",
        "In game 2, Fox had to pick up 6 cards.",
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_the_company_is_mixed_and_changes_from_day_to_day(level):
    tables = [mixed_company(level, date(2027, 1, 1) + timedelta(n)) for n in range(7)]
    for company in map(characters, tables):
        assert len({it.level for it in company}) == len({it.temperament for it in company}) == 3
    assert len(set(map(tuple, tables))) > 1


async def test_an_evening_ends_at_the_map_by_clicks_alone():
    sitting, table = sit(PORCH)
    lose(sitting, table, 1)
    sitting.act(Action("again"))
    async with using(lambda: TableScreen(sitting), name="Aino") as person:
        table.grant("resign", [1])
        await person.wait_for("End of the evening")
        felt = person.app.screen_stack[-2].board.felt.region
        assert not felt.overlaps(person.app.screen.query_one("#dialog").region)
        await person.click("End of the evening")
        await person.wait_for("Bunny is the evening's Musta Maija!")
        await person.click("To the map")
        await person.click("Sit down")
        await person.wait_for("The jetty · game 1")


@pytest.mark.parametrize("language", ["en", "fi"])
async def test_every_stop_fits_the_smallest_screen(language):
    async with using(TourScreen, language=language) as person:
        for stop in stops():
            assert not cut_off(person)
            assert f" {_(stop.place)} " in person.text
            assert _(stop.story) in person.read("#story")
            assert f"[ {_('Sit down') if stop is PORCH else _('Locked')} ]" in person.text
            await person.press("right")


@pytest.mark.parametrize("language", ["en", "fi"])
async def test_a_digit_picks_a_stop_and_its_goal_is_told_at_the_table(language):
    mark_solved(called(), "tour-sauna")
    async with using(TourScreen, language=language) as person:
        await person.press("2", "enter")
        assert _(JETTY.place) in person.lines[0]
        assert "Musta Maija" in person.read("Board")
        await person.press("a")
        assert "Musta Maija" not in person.text
        await person.press("ctrl+q")
        assert _("Quit in the middle of the game? It is saved.") in person.text


async def test_a_lost_evening_is_tried_again_with_one_key():
    sitting, table = sit(CELLAR)
    lose(sitting, table, 0)
    async with using(lambda: TableScreen(sitting)) as person:
        await person.wait_for("Final score")
        await person.press("enter")
        await person.wait_for("Try again")
        await person.press("enter")
        await person.wait_for("The cellar · game 1")
    again = read_record(stored_games()[0])
    assert (again.rated, again.match, again.players[0].name) == (True, Match((0, 0), 1), "Aino")


def test_the_command_tours_in_plain_mode_and_comes_back_to_the_map(typing):  # noqa: F811
    mark_solved(called(), "tour-jetty")
    said = typing(["tour"], "|resign|yes|yes|resign|yes||quit")
    assert "House rule: Hands refill to 6 cards." in said
    assert "Squirrel hoards trumps." in said
    assert "Player is the evening's Musta Maija!" in said
    assert said.count("3: The sauna (Squirrel, Beaver, Hedgehog, Otter), you are here") == 2
