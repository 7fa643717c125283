"""The ladder's order and style, in a few seeded games. The benchmarks measure them properly."""

from functools import cache
from itertools import pairwise
from statistics import median

import pytest

from mustamaija_tui.bots.arena import Arena, Standing
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import PRESETS


@cache
def standing(name, rival, games):
    total = Standing(0)
    for outcome in Arena((name, rival), PRESETS["duel"], seed=77).outcomes(range(games)):
        total.add(outcome)
    return total


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS[:-2])))
def test_each_level_beats_the_one_below(weaker, stronger):
    assert standing(stronger, weaker, 60).loss_rate < 0.5


@pytest.mark.parametrize("name", LEVELS[:-1])
def test_every_level_but_the_collector_plays_an_ordinary_game(name):
    played = standing(name, "beginner", 7)
    assert median(played.largest_hands) <= 12
    assert median(played.longest_runs) <= 3
    assert played.leads > 0 == played.passes


@pytest.mark.parametrize(("name", "games"), [("master", 7), ("collector", 5)])
def test_the_levels_too_slow_to_compare_here_never_lose_to_a_beginner(name, games):
    assert standing(name, "beginner", games).losses == 0


def test_the_collector_collects():
    assert median(standing("collector", "beginner", 5).largest_hands) > 20
