from collections import Counter
from random import Random

import pytest

from mustamaija_tui.bots.core import core_for
from mustamaija_tui.bots.master import master
from mustamaija_tui.coach import puzzle_mining
from mustamaija_tui.coach.puzzles import Puzzle, perfect_defence, puzzles, still_winning
from tests.bots.games import every_move, movers_view, moves_to_win, random_ending, wins


def test_there_are_three_full_grades_of_small_different_endings():
    assert Counter(puzzle.grade for puzzle in puzzles()) == {1: 24, 2: 24, 3: 24}
    assert len({puzzle.id for puzzle in puzzles()}) == 72
    assert max(len(hand) for puzzle in puzzles() for hand in puzzle.game.start.hands) <= 7


def test_an_id_depends_on_the_position_alone():
    assert Puzzle.of(2, "H", "4C QS", "9C 10D").id == "H-4CQS-9C10D"


@pytest.mark.parametrize("puzzle", puzzles(), ids=lambda puzzle: puzzle.id)
def test_each_puzzle_is_won_by_force_but_not_by_any_move(puzzle):
    game = puzzle.game
    assert core_for(game.view(0)).solve(10**7).won
    assert not all(still_winning(game.play(move)) for move in every_move(game.view(0)))
    while not game.over:
        assert still_winning(game)
        game = game.play(
            (master, perfect_defence)[game.state.to_move](movers_view(game), Random(0))
        )
    assert game.state.loser == 1


def test_the_defence_wins_if_it_can_and_otherwise_lasts_longest():
    for game in (random_ending(seed, cards=5) for seed in range(60)):
        view = movers_view(game)
        assert still_winning(game) == wins(game, 0)
        if not game.rules.passing:
            after = game.play(perfect_defence(view, Random(0)))
            assert moves_to_win(after.state, 1 - view.seat) == moves_to_win(
                game.state, 1 - view.seat
            )


def test_mining_finds_the_collections_puzzles_again(monkeypatch):
    monkeypatch.setattr(puzzle_mining, "GRADES", {1: puzzle_mining.GRADES[1]})
    (entry,) = puzzle_mining.mine(per_grade=1)
    assert Puzzle.of(entry.grade, entry.trump, entry.hand, entry.defender) in puzzles()
