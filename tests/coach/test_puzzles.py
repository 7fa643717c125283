from collections import Counter
from random import Random

from mustamaija_tui.coach.endings import perfect_defence, quickest_win, wins_by_force
from mustamaija_tui.coach.own_puzzles import own_puzzles
from mustamaija_tui.coach.puzzles import Attempt, Puzzle, puzzles
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.progress import solved_puzzles
from mustamaija_tui.training import puzzles as mining
from tests.bots.games import every_move, movers_view, moves_to_win, random_ending, wins
from tests.positions import position, record_of

SMALL = Puzzle.of(2, "H", "4C QS", "9C 10D")


def played_out(game, hero):
    while not game.over:
        view = movers_view(game)
        game = game.play(perfect_defence(view, Random(0)) if view.seat else hero(view))
    return game


def test_there_are_three_full_grades_of_small_different_endings():
    assert Counter(puzzle.grade for puzzle in puzzles()) == {1: 24, 2: 24, 3: 24}
    assert len({puzzle.id for puzzle in puzzles()}) == 72
    assert max(len(hand) for puzzle in puzzles() for hand in puzzle.game.start.hands) <= 7


def test_an_id_depends_on_the_position_alone():
    assert SMALL.id == "H-4CQS-9C10D"


def test_each_puzzle_is_won_by_its_solution_but_not_by_any_move():
    for puzzle in puzzles():
        game = puzzle.game
        assert not all(wins_by_force(game.play(move).view(0)) for move in every_move(game.view(0)))
        assert played_out(game, quickest_win).state.loser == 1


def test_both_sides_play_endings_as_brute_force_does():
    for game in (random_ending(seed, cards=5) for seed in range(60)):
        view = movers_view(game)
        assert wins_by_force(game.view(0)) == wins(game, 0)
        if move := quickest_win(view):
            after = game.play(move).state
            assert moves_to_win(after, view.seat) == moves_to_win(game.state, view.seat) - 1
        if not game.rules.passing:
            after, other = game.play(perfect_defence(view, Random(0))).state, 1 - view.seat
            assert moves_to_win(after, other) == moves_to_win(game.state, other)


def test_a_win_counts_after_a_hint_but_not_after_the_solution():
    view, shown, hinted = SMALL.game.view(0), Attempt(SMALL), Attempt(SMALL)
    won = played_out(SMALL.game, lambda view: shown.solution(view)[0]).view(0)
    assert shown.solution(view)[1].startswith("Solution: lead ♠Q (wins by force")
    shown.note_result(won)
    assert (shown.title(won), solved_puzzles()) == ("That is the solution", set())
    assert hinted.hint(view) == "This is the moment for Maija."
    hinted.note_result(won)
    assert (hinted.title(won), solved_puzzles()) == ("Solved!", {SMALL.id})


def test_a_lost_position_has_no_hint_but_to_go_back():
    attempt, lost = (
        Attempt(SMALL),
        position("4C QS / 9C 10D 3S", "lead 4C", "beat 4C:9C", "lead 10D"),
    )
    assert attempt.remark(SMALL.game.view(0)) == ""
    assert "slipped away" in attempt.hint(lost.view(0))
    assert attempt.solution(lost.view(0))[0] is None


def test_endings_that_a_person_threw_away_become_puzzles():
    by_lead = position("9C 2D / 4C QS", "lead 4C", "beat 4C:9C", "lead 2D", leader=1, rules="duel")
    by_answer = position("2C QS / 3D AH", "lead 2C", "take", "lead QS")
    hopeless = position("AH / 4C 3D QS", "lead 4C", "beat 4C:AH", leader=1)
    keep_game(record_of(by_lead, "human", "casual"))
    assert own_puzzles() == []
    for game in (by_lead, by_lead, hopeless, by_answer):
        keep_game(record_of(game, "casual", "human"))
    answering, leading = own_puzzles()
    assert (answering.id, leading.id) == ("H-3DAH-QS-2C", "H-4CQS-9C2D")
    assert quickest_win(answering.game.view(0)) == parse_move("beat 2C:AH")
    assert played_out(leading.record.game, quickest_win).state.loser == 1


def test_mining_finds_the_collections_puzzles_again(monkeypatch):
    monkeypatch.setattr(mining, "GRADES", {1: mining.GRADES[1]})
    (entry,) = mining.mine(per_grade=1)
    assert Puzzle.of(entry.grade, entry.trump, entry.hand, entry.defender) in puzzles()
