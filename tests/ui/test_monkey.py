import sys
from dataclasses import replace

import pytest

from mustamaija_tui.engine.game import Game
from tests.platforms import posix_only

pytestmark = posix_only
if sys.platform != "win32":
    from tests.ui import monkey


@pytest.mark.parametrize("opening", ["menu", "table", "analysis", "host"])
def test_random_input_never_crashes_freezes_or_shows_a_hidden_card(opening, tmp_path):
    done = monkey.episode(monkey.OPENINGS.index(opening), tmp_path, events=100)
    assert len(done.visited) > 1


@pytest.mark.parametrize("opening", ["table", "host"])
def test_the_monkey_notices_a_hidden_card(opening, tmp_path, monkeypatch):
    def peeking(game, seat, view=Game.view):
        seen = view(game, seat)
        return replace(seen, turned=game.state.stock[0]) if game.state.stock else seen

    monkeypatch.setattr(Game, "view", peeking)
    with pytest.raises(AssertionError, match="showed"):
        monkey.episode(monkey.OPENINGS.index(opening), tmp_path, events=100)
