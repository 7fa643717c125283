from random import Random

import pytest

from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.masks import play_of
from mustamaija_tui.bots.search import Core
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead
from tests.bots.games import every_move, movers_view, random_ending, random_position, wins


@pytest.mark.parametrize("effort", [0, 0.1])
def test_ordinary_moves_come_best_first(effort):
    for view in (movers_view(random_position(seed)) for seed in range(12)):
        found = options(view, Random(0), effort=effort)
        chances = [option.chance for option in found]
        ordinary = Core(view).plays(every=True)
        assert all(play_of(option.move) in ordinary or option.proved for option in found)
        assert chances[0] <= 1 and chances == sorted(chances, reverse=True) and chances[-1] >= 0


def test_an_extra_move_is_rated_once_and_never_put_first():
    view = movers_view(Game.dealt(1))
    best = options(view, Random(0), effort=0)[0].move
    moves = [option.move for option in options(view, Random(0), [Lead(), best], effort=0)]
    assert (moves[0], moves[-1], moves.count(best)) == (best, Lead(), 1)


def test_what_is_proved_is_true():
    proved = 0
    for game in (random_ending(seed, cards=5) for seed in range(30)):
        view = movers_view(game)
        for option in options(view, Random(0), list(every_move(view))):
            assert (option.proved and option.chance == 1) == wins(game.play(option.move), view.seat)
            proved += option.proved
    assert proved > 50
