from random import Random
from textwrap import wrap

from mustamaija_tui.bots.levels import level, move_rng
from mustamaija_tui.coach.chances import Candidate, obvious_move, same_move
from mustamaija_tui.coach.hints import Suggestion, suggestions
from mustamaija_tui.coach.judgement import Grade, judge
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.coach.wording import move_name
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.language import speaking
from tests.bots.games import movers_view, random_position, reshuffled
from tests.coach.test_reasons import STOCK
from tests.positions import position, random_move


def lines(game, **options):
    return [each.line() for each in suggestions(movers_view(game), **options)]


def test_a_forced_win_is_set_against_the_move_that_loses():
    assert lines(position("4C QS / 9C 2D")) == [
        "Hint: lead ♠Q. Unlike leading ♣4, it wins by force: it is sure to keep the lead, since "
        "Maija has to be taken.",
        "Worse: lead ♣4. Unlike this, leading ♠Q wins by force: it is sure to keep the lead, since "
        "Maija has to be taken.",
    ]


def test_moves_that_are_as_good_as_each_other_are_called_so():
    hint, other = suggestions(position("4C 3D / QS").view(0))
    assert hint.line().endswith("is just as good.")
    assert other.line().startswith("As good: lead")
    assert hint.outlook() == other.outlook() == ""
    verdict = judge(position("4C 3D / QS").view(0), parse_move("lead 4C"))
    assert verdict.explanation() == "Lead ♣4. Leading ♦3 is just as good."


def hint_among_equals(game, hint, equal, worse=None):
    view = movers_view(game)
    first, second = (Candidate(parse_move(move), 0.5, 0.5) for move in (hint, equal))
    over_worse = worse and Reason(view, first, Candidate(parse_move(worse), 0.4, 0.4))
    return Suggestion(first, first, Reason(view, first, second), over_worse)


def test_a_hint_among_equals_says_what_each_move_has_for_it():
    game = position("4C QS / AH 2S", "lead 4C", stock=STOCK)
    assert hint_among_equals(game, "beat 4C:AH", "take").outlook() == (
        "The hint beats everything, and so wins the lead. The other move saves ♥A for the ending, "
        "when a trump can win the lead."
    )


def test_a_hint_that_is_just_like_its_equal_is_set_against_a_worse_move():
    game = position("4C 4D KS / QS 2S", stock="2H 3H 5C 5D 9C 9D 7S 8S 9S 10S")
    assert hint_among_equals(game, "lead 4C", "lead 4D", worse="lead KS").outlook() == (
        "Unlike leading ♠K, the hint gives up less, and keeps ♠K to beat with."
    )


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
            assert all(len(wrap(each.sentence(), 78)) <= 2 for each in found)
            assert all(len(wrap(f"{each.sentence()} {each.outlook()}", 78)) <= 3 for each in found)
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


def test_a_hint_is_compared_with_the_picked_move_or_else_with_the_obvious_one():
    for seed in range(20, 32):
        view = movers_view(random_position(seed))
        for picked in (None, random_move(view, Random(seed))):
            hint, *others = suggestions(view, picked=picked)
            expected = picked or obvious_move(view)
            if not same_move(hint.move, expected):
                assert same_move(hint.why.that.move, expected)
                assert move_name(expected, card_sign).lower() in hint.sentence().lower()
            standings = [each.standing() for each in others]
            assert standings != ["Worse", "As good"]


def test_a_hint_gives_the_chances_of_both_moves_when_they_differ():
    hint, _other = suggestions(position("4C QS / 9C 2D").view(0))
    assert hint.outlook() == "Chance between equals: 100% against 0%."
