"""The solver against brute force through the engine."""

from random import Random

import pytest

from mustamaija_tui.bots.endings import OpenEnding, Solver
from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.masks import mask_of, move_of, play_of
from mustamaija_tui.bots.search import Core
from tests.bots.games import every_move, movers_view, moves_to_win, random_ending, wins
from tests.positions import position

PLENTY = 10**7
ENDINGS = [random_ending(seed, cards=5 + seed % 3 // 2) for seed in range(80)]


def test_the_endings_go_both_ways():
    assert 20 < sum(wins(game, game.state.to_move) for game in ENDINGS) < 60


def test_verdicts_match_brute_force():
    for game in ENDINGS:
        view = movers_view(game)
        core = Core(view)
        solution = core.solve(PLENTY)
        assert solution.won == wins(game, view.seat)
        assert not solution.won or wins(game.play(move_of(solution.play, view)), view.seat)
        for move in every_move(view):
            assert core.solve(PLENTY, play_of(move)).won == wins(game.play(move), view.seat)


def test_moves_to_win_match_brute_force():
    for state in (game.state for game in ENDINGS):
        ending = OpenEnding(*map(mask_of, state.hands), mask_of(state.table), state.to_move == 0)
        found = Solver(state.rules, state.trump).moves_to_win(ending)
        assert (found or float("inf")) == moves_to_win(state, 0)


@pytest.mark.parametrize("name", ["master", "collector"])
def test_a_won_ending_is_never_let_go(name):
    for game in ENDINGS:
        view = movers_view(game)
        if wins(game, view.seat):
            assert wins(game.play(level(name)(view, Random(0))), view.seat)


def test_too_little_work_gives_no_verdict():
    game = position("2C 9C 4D JD 3H 8H 5S / 4C JC 6D KD 5H 10H QS")
    assert Core(movers_view(game)).solve(5).won is None
