"""The commands that make the computer players' data, on tiny jobs."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.bots.networks import COLLECTOR
from mustamaija_tui.bots.reading import FACTORS_FILE
from mustamaija_tui.training import networks, ratings, reading


def test_weights_survive_being_read_for_training():
    assert b"".join(map(bytes, networks.stored(COLLECTOR.weights))) == COLLECTOR.weights


@pytest.mark.parametrize("name", networks.COURSES)
def test_a_course_repeats_exactly_and_changes_with_its_length(name, tmp_path):
    def weights(rounds):
        course = replace(networks.COURSES[name], rounds=rounds, examples_by_seats={2: 2000})
        networks.train(course, tmp_path / "weights")
        return (tmp_path / "weights").read_bytes()

    first = weights(2)
    assert first == weights(2) != weights(3)
    assert len(first) == len(COLLECTOR.weights)


def test_odds_of_ten_to_one_are_400_points():
    fitted = ratings.fit({(upper, lower): 10 / 11 for lower, upper in pairwise(LEVELS)})
    assert [b - a for a, b in pairwise(fitted.values())] == [400] * (len(LEVELS) - 1)
    assert fitted["casual"] == 1000


def test_the_fit_finds_that_people_lead_from_the_bottom():
    factors = reading.fit([hand for number in range(20) for hand in reading.hands(number)])
    assert factors.keys() == json.loads(FACTORS_FILE.read_bytes()).keys()
    assert factors["lead: lower cards of its suit"] < 0.7
