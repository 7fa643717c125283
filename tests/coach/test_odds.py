from itertools import pairwise

import pytest

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.odds import Contender, chance_of_losing
from mustamaija_tui.coach.rating import POSSIBLE_RATINGS
from mustamaija_tui.engine.rules import SEAT_COUNTS


def computer(style):
    return Contender(rating(style.partition(":")[0]), style)


def test_in_a_duel_400_points_are_odds_of_ten_to_one():
    assert chance_of_losing([Contender(1400), computer("casual")]) == pytest.approx(1 / 11)


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_equals_lose_equally_often(seats):
    table = [Contender(rating("skilled")), *[computer("skilled")] * (seats - 1)]
    assert chance_of_losing(table) == pytest.approx(1 / seats)


@pytest.mark.parametrize("seats", SEAT_COUNTS)
@pytest.mark.parametrize("name", LEVELS)
def test_a_higher_rating_always_loses_less(seats, name):
    rivals = [computer(name)] * (seats - 1)
    chances = [chance_of_losing([Contender(points), *rivals]) for points in POSSIBLE_RATINGS]
    assert all(lower > higher for lower, higher in pairwise(chances))


def test_the_collector_is_no_better_than_a_master_at_a_larger_table():
    assert chance_of_losing([computer("collector"), *[computer("master")] * 5]) > 1 / 6


def test_it_is_easier_to_sit_after_one_who_leads_single_cards():
    mouse = computer("beginner:cautious")
    frog = computer("playful:bold")
    person = Contender(800)
    assert chance_of_losing([person, frog, mouse]) < chance_of_losing([person, mouse, frog])
