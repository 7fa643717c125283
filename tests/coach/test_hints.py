from random import Random
from textwrap import wrap

from mustamaija_tui.bots.levels import level, move_rng
from mustamaija_tui.coach.chances import obvious_move, same_move
from mustamaija_tui.coach.hints import suggestions
from mustamaija_tui.coach.judgement import Grade, judge
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.text.language import speaking
from tests.bots.games import movers_view, random_position, reshuffled
from tests.positions import position


def lines(game, **options):
    return [each.line() for each in suggestions(movers_view(game), **options)]


def test_a_forced_win_is_set_against_the_move_that_loses():
    assert lines(position("4C QS / 9C 2D")) == [
        "Hint: lead ♠Q. It wins by force, because it makes sure of the next lead too, since Maija "
        "has to be taken.",
        "Worse: lead ♣4. The hint wins by force, because it makes sure of the next lead too, since "
        "Maija has to be taken.",
    ]


def test_moves_that_are_as_good_as_each_other_are_called_so():
    hint, other = lines(position("4C 3D / QS"))
    assert {hint.removeprefix("Hint"), other.removeprefix("As good")} == {
        ": lead ♣4.",
        ": lead ♦3.",
    }
    verdict = judge(position("4C 3D / QS").view(0), parse_move("lead 4C"))
    assert verdict.explanation() == "Lead ♣4. Just as good: lead ♦3."


def test_an_only_move_says_why_there_is_no_other():
    assert lines(position("4C QS / 9C 2D", "lead QS")) == ["Hint: take all. Nothing beats Maija."]


def test_no_move_is_called_the_only_one_while_there_is_another():
    for game in map(random_position, range(30)):
        view = movers_view(game)
        others = (
            len(view.hand) > 1 or view.rules.passing
            if view.phase == "lead"
            else obvious_move(view).cards
        )
        assert judge(view, obvious_move(view)).forced == (not others)


def test_hints_are_legal_distinct_short_and_blind_to_hidden_cards():
    counts = set()
    for seed in range(12):
        game = random_position(seed)
        view = movers_view(game)
        found = suggestions(view)
        counts.add(len(found))
        assert lines(reshuffled(game, Random(seed))) == [each.line() for each in found]
        assert len({game.play(each.move).state for each in found}) == len(found)
        assert all(0 <= each.choice.chance <= found[0].choice.chance <= 1 for each in found)
        with speaking("fi"):
            assert all(len(wrap(each.line(), 80)) <= 2 for each in found)
    assert max(counts) == 3


def test_following_the_hint_is_the_best_move_and_its_alternatives_are_judged_as_shown():
    for seed in range(12, 18):
        view = movers_view(random_position(seed))
        hint, *others = suggestions(view)
        assert judge(view, hint.move).grade is Grade.BEST
        for other in others[:1]:
            verdict = judge(view, other.move)
            assert verdict.played.chance == other.choice.chance
            assert verdict.better is None or same_move(verdict.better, hint.move)


def test_a_level_can_be_asked_for_its_own_move():
    for seed in range(4):
        view = movers_view(Game.dealt(seed))
        asked = suggestions(view, seed=seed, level="beginner")[0]
        assert same_move(asked.move, level("beginner")(view, move_rng(seed, view)))
