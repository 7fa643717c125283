from dataclasses import replace
from datetime import date, timedelta

import pytest

from mustamaija_tui.app.daily import daily_status, open_daily
from mustamaija_tui.coach.chances import obvious_move
from mustamaija_tui.coach.overview import overview
from mustamaija_tui.sitting.ending import shared_line
from mustamaija_tui.storage.games import Autosave, delete_game, keep_game, stored_games
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.text.errors import Refusal
from tests.bots.games import movers_view
from tests.people import called
from tests.storage.records import PLAYERS, finished

TODAY = date(2020, 3, 1)


def test_an_unfinished_deal_is_resumed():
    record, autosave = open_daily(TODAY, called("Aino"))
    assert (record.deal, record.assisted, daily_status(TODAY, called("Aino")).line()) == (
        20200301,
        False,
        "",
    )
    autosave.save(
        record := replace(record, game=record.game.play(obvious_move(movers_view(record.game))))
    )
    assert daily_status(TODAY, called("Aino")).note() == "unfinished"
    assert open_daily(TODAY, called("Aino"))[0] == record
    assert len(stored_games()) == 1
    assert open_daily(TODAY + timedelta(days=1), called("Aino"))[0].game.steps == ()


def test_a_second_try_is_marked_and_does_not_change_the_days_result():
    keep_game(first := finished(loser=0, day=TODAY))
    again = replace(open_daily(TODAY, called("Aino"))[0], game=finished().game)
    keep_game(again)
    assert shared_line(first) == "Mustamaija 2020-03-01: left with Maija after 0 moves"
    assert shared_line(again).endswith("escaped Maija in 1 move (deal seen before)")
    assert shared_line(replace(again, undo_used=True)).endswith("(deal seen before, with help)")
    assert (
        daily_status(TODAY, called("Aino")).line()
        == "Deal of the day: left with Maija, 1 day in a row"
    )
    assert shared_line(finished()) == ""


@pytest.mark.parametrize(
    ("days_ago", "note"),
    [
        ([4, 2, 1, 0], "escaped, 3 days in a row"),
        ([2, 1], "2 days in a row"),
        ([3, 2], ""),
        ([2, 0], "escaped, 1 day in a row"),
    ],
)
def test_a_streak_lives_until_a_whole_day_is_missed(days_ago, note):
    for days in days_ago:
        keep_game(finished(day=TODAY - timedelta(days=days)))
    assert daily_status(TODAY, called("Aino")).note() == note


@pytest.mark.parametrize("opened_first", [False, True])
def test_a_deal_rehearsed_by_its_number_is_marked_and_never_rated(opened_first):
    if opened_first:
        record, autosave = open_daily(TODAY, called("Aino"))
        autosave.save(record)
    Autosave().save(new_game(PLAYERS, number=20200301))
    record, autosave = open_daily(TODAY, called("Aino"))
    autosave.save(record := replace(record, game=record.game.resign(1)))
    assert shared_line(record).endswith("(deal seen before)")
    assert daily_status(TODAY, called("Aino")).note() == "escaped, deal seen before, 1 day in a row"
    assert overview().people[0].rating is None


def test_todays_deal_cannot_be_deleted_to_get_another_first_try():
    path = keep_game(open_daily(date.today(), called())[0])
    with pytest.raises(Refusal, match="until tomorrow"):
        delete_game(path)
    delete_game(keep_game(open_daily(TODAY, called("Aino"))[0]))
    assert stored_games() == [path]
