from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.progress import overview, study
from mustamaija_tui.coach.rating import GAMES_COUNTED, Result, ratings_through
from mustamaija_tui.coach.rating_news import rating_news
from mustamaija_tui.coach.themes import Theme
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.record import Player
from tests.positions import position, record_of
from tests.storage.records import finished

MINUTES = count()


def keep(results, against="casual", **details):
    for result in results:
        started = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=next(MINUTES))
        players = Player("Aino"), Player("Other", against)
        keep_game(record := finished(int(result == "+"), players, started=started, **details))
    return record


def results_at(strength, levels, games, rng):
    """Tables at which each seat is left with Maija in inverse proportion to its strength."""
    weights = [10 ** (-each / 400) for each in (strength, *map(rating, levels))]
    losers = rng.choices([None, *levels], weights, k=games)
    return [Result(True, (loser,)) if loser else Result(False, levels) for loser in losers]


@pytest.mark.parametrize("levels", [("casual",), ("skilled",), ("learner", "casual", "casual")])
def test_a_rating_settles_on_the_scale_of_the_levels(levels):
    strength, rng = rating("casual") + 50, Random(1)
    ratings = [ratings_through(results_at(strength, levels, 200, rng))[100:] for _ in range(4)]
    assert sum(map(sum, ratings)) / sum(map(len, ratings)) == pytest.approx(strength, abs=40)


def test_games_too_old_to_count_would_hardly_move_the_rating(monkeypatch):
    results = results_at(rating("strong"), ("strong",), 2 * GAMES_COUNTED, Random(2))
    counted = ratings_through(results)[-1]
    monkeypatch.setattr("mustamaija_tui.coach.rating.GAMES_COUNTED", len(results))
    assert ratings_through(results)[-1] == pytest.approx(counted, abs=2)


def test_only_unaided_games_against_todays_levels_are_rated():
    for details in ({"hints_used": True}, {"undo_used": True}, {"practice": True}, {"ladder": 1}):
        assert rating_news(keep("+", **details)) == []
    for other in ("human", "exec"):
        assert rating_news(keep("+", other)) == []
    assert overview().games == 6
    assert {picture.rating for picture in overview().pictures} == {None}


def test_the_change_is_that_of_this_game_whatever_came_after():
    won, lost = keep("++"), keep("-")
    [up], [down], [picture] = rating_news(won), rating_news(lost), overview().pictures
    assert up.before < up.after == down.before > down.after == picture.rating
    assert up.line() == f"Rating {up.after} (+{up.after - up.before})"
    assert (picture.games, len(picture.ratings)) == (3, 4)
    assert [(rung.level, rung.score) for rung in picture.ladder if rung.beaten] == [
        ("casual", "2–1")
    ]
    assert rating_news(replace(won, started=None)) == []


@pytest.mark.parametrize(
    ("results", "against", "suggested"),
    [
        ("++", "casual", None),
        ("+++", "casual", "skilled"),
        ("+++-", "casual", None),
        ("----", "casual", "learner"),
        ("----", LEVELS[0], None),
        ("+++", LEVELS[-1], None),
    ],
)
def test_another_level_is_suggested_when_it_is_time(results, against, suggested):
    [news] = rating_news(keep(results, against))
    assert (news.suggested, bool(news.suggestion())) == (suggested, bool(suggested))


def test_the_picture_has_words_before_any_game():
    [picture] = overview().pictures
    assert picture.rating_line().startswith("No rating yet")
    assert (picture.ladder_line(), picture.accuracies) == ("Levels beaten: 0 of 9", [])


def test_a_game_is_studied_once_and_shows_the_commonest_mistake():
    thrown = position("4C QS / 9C 2D", "lead 4C", "beat 4C:9C", "lead 2D")
    keep("+")
    keep("+", hints_used=True)
    keep_game(record_of(thrown, "human:Aino", "casual"))
    unstudied = overview().unstudied
    assert len(unstudied) == 2
    for game in unstudied:
        study(game)
    [picture] = overview().pictures
    assert (overview().unstudied, picture.weakness) == ((), Theme.ENDING)
    assert picture.accuracies == [100, pytest.approx(0, abs=10)]
    assert picture.weakness_lines()[0] == "Commonest mistake: miscounting the ending (1 of 1)"


def test_a_very_long_game_is_not_studied():
    keep_game(
        record_of(
            position("QS 2C / 3C", *["pass"] * 300, "lead QS", "take", "lead 2C", rules="duel")
        )
    )
    assert (overview().games, overview().unstudied) == (1, ())
