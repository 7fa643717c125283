"""The commands that make the computer players' data, on tiny jobs."""

import shutil
from itertools import pairwise

import pytest

from mustamaija_tui.bots import library
from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.levels import LEVELS, Level, level
from mustamaija_tui.bots.search import Searcher
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.training import networks, ratings


@pytest.mark.skipif(not shutil.which("cc"), reason="training needs the system's C compiler")
def test_a_little_training_gives_networks_that_beat_a_child(tmp_path, monkeypatch):
    networks.train(10_000, tmp_path / "weights")
    weights = (tmp_path / "weights").read_bytes()
    assert len(weights) == library.NETWORKS_FILE.stat().st_size
    monkeypatch.setattr(library, "networks", lambda: weights)
    bots = [Level(0, Searcher()), level("playful")]
    arena = Arena(("learner", "playful"), PRESETS["duel"], seed=3)
    assert sum(arena.play(number, bots).loser == 1 for number in range(40)) >= 30


def test_odds_of_ten_to_one_are_400_points():
    fitted = ratings.fit({(upper, lower): 10 / 11 for lower, upper in pairwise(LEVELS)})
    assert [b - a for a, b in pairwise(fitted.values())] == [400] * (len(LEVELS) - 1)
    assert fitted["casual"] == 1000
