from random import Random

import pytest

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.grades import Grade
from mustamaija_tui.coach.judgement import judge
from mustamaija_tui.coach.themes import Theme
from mustamaija_tui.coach.walk import MistakeWalk
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.notation import parse_move
from tests.bots.games import reshuffled
from tests.positions import position

THROWN = position(
    "4C 3D QS / 9C 2D", "lead QS", "take", "lead 4C", "beat 4C:9C", "lead QS", "take", "lead 2D"
)


def analysed(game):
    analysis = Analysis(game)
    list(analysis.judge_all())
    return analysis


def test_throwing_away_a_forced_win_is_a_blunder():
    analysis = analysed(THROWN)
    [blunder] = analysis.costliest()
    assert (blunder.index, blunder.grade, blunder.theme) == (2, Grade.BLUNDER, Theme.ENDING)
    assert blunder.verdict() == (
        "Blunder (100% → 0%). Better: lead ♦3 (wins by force; avoids ♣4, as the defender is known "
        "to hold ♣9)."
    )
    assert analysis.accuracy(0) < 60 < analysis.accuracy(1) == 100
    assert analysis.summary(0).endswith("%, 1 blunder")
    assert analysis.chances(0) == [1, 1, 0, 0, 0, 0, 0]


def test_no_move_is_a_mistake_in_a_lost_ending():
    lost = Analysis(position("4C 3D QS / AH", "lead 4C")).judge(0)
    assert (lost.best_chance, lost.mistake) == (0, False)
    assert lost.headline() == "No forced win was found."


def test_a_blunder_among_hidden_cards_is_found():
    wasted = Analysis(position("4C AH / 2H / QS", "lead 4C", "take")).judge(1)
    assert (str(wasted.better), wasted.best_chance, wasted.mistake) == ("beat 4C:2H", 1, True)
    assert wasted.reason() == "goes out at once, instead of holding on to ♣4 ♥2"


def test_a_move_is_judged_only_on_what_its_player_could_know():
    game = Game.dealt(4)
    other, move = reshuffled(game, Random(0)), Lead(game.view(game.start.leader).hand[:1])
    assert other != game
    assert Analysis(other.play(move)).judge(0) == Analysis(game.play(move)).judge(0)


def test_a_draft_that_is_not_legal_is_refused():
    with pytest.raises(IllegalMove):
        judge(THROWN.after(0).view(0), parse_move("lead 4C 3D"))


@pytest.mark.parametrize(
    ("cost", "error", "grade"),
    [
        (0, 0, "best"),
        (0.01, 0.02, "best"),
        (0.02, 0, "good"),
        (0.1, 0.06, "good"),
        (0.05, 0.01, "inaccuracy"),
        (0.1, 0.01, "mistake"),
        (0.3, 0.01, "blunder"),
    ],
)
def test_a_grade_needs_a_cost_that_stands_out_from_luck(cost, error, grade):
    assert Grade.of(cost, error) == grade


def test_it_fills_in_from_the_move_on_show_and_then_that_seat():
    analysis, order = Analysis(THROWN), []
    assert (analysis[2], analysis.accuracy(1), analysis.summary(1)) == (None, None, "")
    assert analysis.status() == "Analysing: 0 of 7 moves"
    while (index := analysis.next_to_judge(shown=2, seat=1)) is not None:
        order.append(analysis.judge(index).index)
    assert order == [2, 1, 3, 4, 6, 0, 5]
    assert analysis.status() == ""


def test_the_walk_keeps_the_answer_hidden_until_it_is_found():
    walk = MistakeWalk(Analysis(THROWN), 0)
    assert (walk.heading(), walk.view) == ("Mistake 1 of 1", THROWN.after(2).view(0))
    told = [walk.task(), walk.attempt(parse_move("lead 4C"))()]
    assert "♦3" not in "".join(told)
    assert walk.answer is None
    assert walk.attempt(parse_move("lead 3D"))().startswith("Yes, the best move (100%): wins by")
    assert str(walk.answer) == "lead 3D"
    walk.next()
    assert (walk.over, walk.closing()) == (True, "You mended 1 of 1 mistake on your own.")


def test_a_solution_that_was_asked_for_is_not_ones_own():
    walk = MistakeWalk(Analysis(position("4C 5C QS / 9C JC", "lead 4C 5C")), 0)
    assert walk.attempt(parse_move("lead 4C"))() == "That is no better (0%). Try another."
    assert walk.reveal()().startswith("Better: lead ♠Q")
    walk.attempt(walk.answer)
    walk.next()
    assert walk.closing() == "You mended 0 of 1 mistake on your own."
    assert MistakeWalk(Analysis(THROWN), 1).over


def test_a_seat_that_resigned_without_a_move_has_no_accuracy():
    analysis = analysed(THROWN.after(1).resign(1))
    assert (analysis.accuracy(1), analysis.summary(1), analysis.chances(1)) == (None, "", [0])
