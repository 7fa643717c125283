from random import Random

import pytest

from mustamaija_tui.training import tables


def test_the_fit_finds_the_strengths_that_decided_the_games():
    strengths = {"casual": 0, "strong": 200, "strong:fierce": 100}
    rng = Random(0)
    played = []
    for _game in range(1200):
        players = tuple(rng.choices(list(strengths), k=4))
        [loser] = rng.choices(range(4), [10 ** (-strengths[each] / 400) for each in players])
        played.append(tables.TableGame(players, loser))
    fitted = tables.fit(played)
    assert fitted.strengths[4]["casual"] == 0
    assert fitted.strengths[4]["strong"] == pytest.approx(200, abs=50)
    assert fitted.habits["strong:fierce"] == pytest.approx(-100, abs=50)
    assert fitted.pressure == pytest.approx(0, abs=0.15)


def test_a_seed_repeats_its_games():
    played = list(tables.games(3, seed=1))
    assert len(played) == 3
    assert played == list(tables.games(3, seed=1))
