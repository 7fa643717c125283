import pytest

from mustamaija_tui.coach.judgement import judge
from mustamaija_tui.coach.lessons import COURSES, KEYS, STRATEGY_COURSE
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.language import speaking

LESSONS = [lesson for course in COURSES for lesson in course.lessons]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_the_coach_approves_of_what_a_lesson_teaches_and_not_of_what_it_warns_of(lesson):
    view = lesson.game.view(0)
    for move in lesson.right_moves:
        assert (verdict := judge(view, move)).grade.approved, verdict.verdict()
        assert lesson.accepts(move)
        lesson.game.play_all([move, *lesson.replies])
    assert lesson.tempting or lesson not in STRATEGY_COURSE.lessons
    if lesson.tempting:
        move = parse_move(lesson.tempting)
        assert not (verdict := judge(view, move)).grade.approved, verdict.verdict()
        assert not lesson.accepts(move)


@pytest.mark.parametrize("language", ["en", "fi"])
def test_lessons_can_be_told_with_keys_or_in_words_alone(language):
    keys = dict.fromkeys(KEYS, "<key>")
    with speaking(language):
        assert "<key>" in LESSONS[0].instruction(keys)
        for lesson in LESSONS:
            assert "{" not in lesson.instruction(keys) + lesson.conclusion(keys)
            spoken = lesson.instruction(None, card_words) + lesson.correction(card_words)
            assert not set(spoken + lesson.conclusion(None, card_words)) & set("♣♦♥♠{")


def test_each_lesson_leads_to_the_next_until_the_course_ends():
    first, second, *_rest, last = STRATEGY_COURSE.lessons
    assert STRATEGY_COURSE.after(first) == second
    assert STRATEGY_COURSE.after(last) is None


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_a_lesson_allows_passing_just_where_a_real_game_does(lesson):
    game = lesson.game
    assert game.rules.passing == default_rules(len(game.start.hands)).passing
