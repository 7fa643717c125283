from dataclasses import replace
from random import Random

import pytest

from mustamaija_tui.bots.levels import rating
from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.chances import ratings_of
from mustamaija_tui.coach.judgement import Grade, judge
from mustamaija_tui.coach.lines import LONGEST_HISTORY
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.games import keep_game
from tests.bots.games import reshuffled
from tests.positions import position, record_of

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
    assert (blunder.index, blunder.grade, blunder.why.theme.id) == (2, Grade.BLUNDER, "lead")
    assert blunder.verdict() == (
        "Blunder. Better: lead ♦3. Unlike leading ♣4, it wins by force: it holds up against the "
        "defender's known cards, while ♣9 would beat ♣4. "
        "Chance between equals: 100% → 0%."
    )
    assert analysis.accuracy(0) < 60 < analysis.accuracy(1) == 100
    assert analysis.summary(0).endswith("%, 1 blunder")
    assert [analysis.chance(0, moves) for moves in range(8)] == [1, 1, 1, 0, 0, 0, 0, 0]


def test_no_move_is_a_mistake_in_a_lost_ending():
    lost = Analysis(position("4C 3D QS / AH", "lead 4C")).judge(0)
    assert (lost.best.chance, lost.mistake) == (0, False)
    assert lost.label() == "No forced win"


def test_a_blunder_among_hidden_cards_is_found():
    wasted = Analysis(position("4C AH / 2H / QS", "lead 4C", "take")).judge(1)
    assert (str(wasted.better), wasted.best.chance, wasted.mistake) == ("beat 4C:2H", 1, True)
    assert wasted.why.words() == "unlike taking all, it goes out at once"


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


def test_the_chance_is_that_of_these_players_and_the_grade_is_not():
    game = Game.dealt(4)
    game = game.play(Lead(game.view(game.start.leader).hand[:1]))
    tables = [("beginner", "strong"), ("strong", "strong"), ("strong", "beginner")]
    order = 1 - 2 * game.start.leader
    weak, equal, strong = (
        Analysis(game, players=record_of(game, *kinds[::order]).players).judge(0)
        for kinds in tables
    )
    assert weak.played.chance < 0.25 < equal.played.chance < 0.75 < strong.played.chance
    assert weak.cost == equal.cost == strong.cost


def test_a_persons_strength_is_taken_from_their_rated_games():
    won = replace(record_of(position("2C / QS", "lead 2C"), "human:Aino", "master"), rated=True)
    newcomer, master = ratings_of(won.players)
    keep_game(won)
    aino, same_master = ratings_of(won.players)
    assert newcomer < aino and master == same_master == rating("master")


def test_a_seat_that_resigned_without_a_move_has_no_accuracy():
    analysis = analysed(THROWN.after(1).resign(1))
    assert (analysis.accuracy(1), analysis.chance(1, 1)) == (None, 0)
    assert analysis.summary(1) == "no move to judge"


def test_a_game_that_goes_round_is_not_weighed_again_and_again(monkeypatch):
    remembered = []

    def counted(view, *rest):
        remembered.append(len(view.history))
        return judge(view, *rest)

    monkeypatch.setattr("mustamaija_tui.coach.analysis.judge", counted)
    game = position("QS / 3D 4D", rules="duel").play_all([Lead()] * 2000)
    analysis = Analysis(game)
    assert [each.index for each in analysis.judge_all()] == list(range(2000))
    assert len(remembered) == LONGEST_HISTORY + 2
    assert max(remembered) == LONGEST_HISTORY
    assert analysis.lines[1998].better[0].turn.move == analysis[1998].best.move
    assert len(analysis.turning_points(0)) == 1
