from functools import partial
from itertools import product
from random import Random

from mustamaija_tui.bots.casual import casual
from mustamaija_tui.coach.hints import hint
from mustamaija_tui.coach.review import Judgement, costliest, judge, review
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead
from tests.bots.games import (
    late_position,
    movers_view,
    played_out,
    random_ending,
    random_position,
    reshuffled,
)
from tests.positions import position, random_move


def test_throwing_away_a_forced_win_is_a_mistake():
    game = position("4C QS / 9C 2D", "lead 4C", "beat 4C:9C", "lead 2D")
    blunder, *rest = review(game, [0, 1])
    assert (blunder.chance, str(blunder.best), blunder.best_chance) == (0, "lead QS", 1)
    assert blunder.mistake
    assert [(each.chance, each.best == each.move, each.mistake) for each in rest] == [
        (1, True, False)
    ] * 2


def test_no_move_is_a_mistake_in_a_lost_ending():
    (lost,) = review(position("4C 3D QS / AH", "lead 4C"), [0])
    assert (lost.chance, lost.best_chance, lost.mistake) == (0, 0, False)


def test_a_blunder_among_hidden_cards_is_found():
    wasted = position("4C AH / 2H / QS", "lead 4C", "take")
    (judgement,) = review(wasted, [1])
    assert (str(judgement.best), judgement.best_chance, judgement.mistake) == (
        "beat 4C:2H",
        1,
        True,
    )


def test_only_the_asked_seats_are_judged_in_order():
    game = played_out(Game.dealt(3, 3), casual, most_moves=14)
    judgements = list(review(game, [1]))
    own = [(index, s.turn.move) for index, s in enumerate(game.steps) if s.turn.seat == 1]
    assert [(each.index, each.move) for each in judgements] == own
    for each in judgements:
        game.after(each.index).play(each.best)
        assert 0 <= each.chance <= each.best_chance <= 1


def test_a_move_is_judged_only_on_what_its_player_could_know():
    game = Game.dealt(4)
    other, seat = reshuffled(game, Random(0)), game.start.leader
    move = Lead(game.view(seat).hand[:1])
    assert other != game
    assert list(review(other.play(move), [seat])) == list(review(game.play(move), [seat]))


def test_the_review_agrees_with_the_hint():
    mistakes, ending = 0, partial(random_ending, cards=9)
    for seed, game_of in product(range(10), [random_position, late_position, ending]):
        view = movers_view(game_of(seed))
        hinted, other = hint(view).move, random_move(view, Random(seed))
        followed, ignored = judge(view, hinted), judge(view, other)
        assert (followed.mistake, followed.best) == (False, hinted)
        assert ignored.best in (hinted, other)
        mistakes += ignored.mistake
    assert mistakes


def test_the_costliest_are_mistakes_only():
    def judged(index, chance, mistake):
        return Judgement(index, 0, Lead(), chance, Lead(), 0.9, mistake)

    judgements = [
        judged(0, 0.7, True),
        judged(1, 0.1, False),
        judged(2, 0.3, True),
        judged(3, 0.8, True),
    ]
    assert [each.index for each in costliest(judgements, 2)] == [2, 0]
