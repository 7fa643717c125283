from dataclasses import replace
from random import Random
from statistics import fmean

import msgspec
import pytest

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.odds import Contender, chance_of_losing
from mustamaija_tui.coach.overview import overview
from mustamaija_tui.coach.rating import (
    LEVEL_RATINGS,
    Result,
    rating_news,
    ratings_through,
    result_of,
)
from mustamaija_tui.coach.studies import study
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.outcomes import Participant, finished_games
from mustamaija_tui.storage.record import Player
from tests.benchmarks.rating import results_of
from tests.positions import position, record_of
from tests.storage.records import rated


def keep(results, against="casual", **details):
    for result in results:
        players = Player("Aino"), Player("Other", against)
        keep_game(record := replace(rated(int(result == "+"), players), **details))
    return record


def results_at(strength, levels, games, rng):
    """The results of a person of this true rating, drawn by the odds."""
    rivals = [Contender(rating(level), level) for level in levels]
    losing = chance_of_losing([Contender(strength), *rivals])
    return [Result(rng.random() > losing, levels) for _game in range(games)]


def game_at(*kinds, **details):
    """The outcome of a rated game between these kinds of player."""
    keep("+")
    games, _skipped = finished_games()
    seats = tuple(Participant("", kind) for kind in kinds)
    return msgspec.structs.replace(games[-1], seats=seats, **details)


@pytest.mark.parametrize("levels", [("casual",), ("skilled",), ("learner", "casual", "casual")])
def test_a_rating_settles_on_the_scale_of_the_levels(levels):
    rng = Random(1)
    ratings = [ratings_through(results_at(1050, levels, 200, rng))[100:] for _ in range(8)]
    assert fmean(map(fmean, ratings)) == pytest.approx(1050, abs=60)


def test_a_few_games_against_a_stronger_level_do_not_sink_a_rating():
    rng = Random(2)
    finals = [ratings_through(results_at(1030, ("strong",), 10, rng))[-1] for _ in range(300)]
    assert fmean(finals) == pytest.approx(971, abs=25)


def test_escaping_from_five_collectors_does_not_make_a_master():
    results = results_of("casual", ["collector"] * 5, 30)
    assert any(result.escaped for result in results)
    assert ratings_through(results)[-1] < rating("strong")


def test_one_more_game_changes_no_earlier_rating():
    results = [Result(True, ("master",))] * 60 + [Result(True, ("playful",))] * 300
    assert ratings_through(results)[:-1] == ratings_through(results[:-1])


def test_a_result_has_the_characters_in_order_of_play():
    game = game_at("casual", "human", "master", "casual", loser=0)
    assert result_of(game, 1) == Result(True, ("master", "casual:fierce", "casual:sly"))
    assert result_of(game_at("human", "casual", loser=0), 0) == Result(False, ("casual",))


def test_an_old_game_with_two_people_counts_unless_the_other_one_lost():
    kinds = "human", "human", "casual"
    assert result_of(game_at(*kinds, loser=2, ladder=2), 0) == Result(True, ("casual",), 2)
    assert result_of(game_at(*kinds, loser=1, ladder=2), 0) is None


def test_only_a_duel_beats_a_level(monkeypatch):
    games = [game_at("human", "collector", "collector", loser=1)]
    monkeypatch.setattr("mustamaija_tui.coach.overview.finished_games", lambda _p: (games, []))
    [person] = overview().people
    assert person.games == 1
    assert not any(rung.beaten for rung in person.ladder)


def test_only_games_begun_as_rated_are_rated():
    assert rating_news(keep("+", rated=False)) == []
    assert rating_news(keep("+", ladder=max(LEVEL_RATINGS) + 1)) == []
    assert overview().games == 2
    assert {person.rating for person in overview().people} == {None}


def test_no_edition_of_the_ladder_changes():
    """If this fails, raise LADDER and add an edition. Changing one would move people's ratings."""
    assert {edition: list(points.values()) for edition, points in LEVEL_RATINGS.items()} == {
        2: [680, 810, 940, 1000, 1110, 1230, 1340, 1460, 1740],
        3: [670, 810, 940, 1000, 1120, 1270, 1430, 1580, 1760],
        4: [670, 810, 940, 1000, 1120, 1270, 1430, 1580, 1690],
    }


def test_a_rating_is_provisional_until_it_has_settled():
    [first], [ninth], [tenth] = (rating_news(keep(results)) for results in ("-", "+-" * 4, "+"))
    assert first.line() == f"Your first rating: {first.after}, provisional"
    assert ninth.line().endswith("), provisional")
    assert tenth.line() == f"Rating {tenth.after} (+{tenth.after - tenth.before})"


def test_each_games_news_goes_on_from_the_last_and_agrees_with_the_statistics():
    [up] = rating_news(won := keep("++"))
    [down] = rating_news(keep("-"))
    [person] = overview().people
    assert up.before < up.after == down.before > down.after == person.rating
    assert up.line() == f"Rating {up.after} (+{up.after - up.before}), provisional"
    assert (person.games, len(person.ratings)) == (3, 4)
    assert [(rung.level, rung.score) for rung in person.ladder if rung.beaten] == [
        ("casual", "2–1")
    ]
    assert rating_news(replace(won, game_id=None)) == []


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


def test_the_person_has_words_before_any_game():
    [person] = overview().people
    assert person.rating_line().startswith("No rating yet")
    assert (person.ladder_line(), person.accuracies) == ("Levels beaten: 0 of 9", [])


def test_a_game_is_studied_once_and_one_mistake_makes_no_habit():
    thrown = position("4C QS / 9C 2D", "lead 4C", "beat 4C:9C", "lead 2D")
    keep("+")
    keep("+", rated=False, hints_used=True)
    keep_game(record_of(thrown, "human:Aino", "casual"))
    unstudied = overview().unstudied
    assert len(unstudied) == 2
    for game in unstudied:
        study(game)
    [person] = overview().people
    assert (overview().unstudied, person.studies[0].mistakes) == ((), ("maija_kept",))
    assert person.accuracies == [pytest.approx(0, abs=10)]  # The win had only a forced move.
    assert person.habit_lines()[0] == "No mistake recurs in the latest games."


def test_a_very_long_game_is_not_studied():
    keep_game(
        record_of(
            position("QS 2C / 3C", *["pass"] * 300, "lead QS", "take", "lead 2C", rules="duel")
        )
    )
    assert (overview().games, overview().unstudied) == (1, ())
