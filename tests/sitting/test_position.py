import pytest

from mustamaija_tui.engine.events import seen_by
from mustamaija_tui.sitting.position import Position
from tests.positions import random_game

GAME = random_game(1, seats=3)
POSITION = Position(GAME.view(1), (), GAME.events(1))


@pytest.mark.parametrize("moves", [1, 3])
def test_the_recent_events_are_those_of_the_latest_moves(moves):
    assert POSITION.recent(moves) == seen_by(GAME.events_since(len(GAME.steps) - moves), 1)


def test_a_short_game_is_recent_from_its_deal_on():
    assert POSITION.recent(1000) == GAME.events(1)
