from random import Random

import pytest

from mustamaija_tui.app.exercises.lessons import take_lesson
from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.coach.counting import perfect_defence
from mustamaija_tui.coach.lessons import (
    KEYS,
    STRATEGY_COURSE,
    TUTORIAL_COURSE,
    learned_lessons,
    mark_learned,
)
from mustamaija_tui.coach.puzzles import puzzles
from mustamaija_tui.coach.studies import own_puzzles
from mustamaija_tui.engine.moves import Answer
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.drafts import LETTERS
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.progress import mark_solved, read_solved
from mustamaija_tui.ui.screens.exercise import ExerciseScreen
from mustamaija_tui.ui.screens.learning import PuzzleList
from tests.people import called, move_todays_progress_to
from tests.ui.driver import using
from tests.ui.gallery_study import THROWN_AWAY, idle
from tests.ui.secrets import cards_shown

PUZZLE_TURNS = "Your lead", "Your answer", "Well done!", "That is the"


async def make(person, move):
    """Enter a move by its letters and numbers."""
    view, keys = person.app.screen.sitting.scene.position.view, []
    for index, card in enumerate(move.cards):
        if isinstance(move, Answer):
            keys += [str(sorted(view.table).index(move.beaten[index]) + 1)]
        keys += [LETTERS[view.hand.index(card)]]
    await person.press(*keys, "enter" if keys else "-")


@pytest.mark.parametrize(("course", "language"), [(TUTORIAL_COURSE, "en"), (STRATEGY_COURSE, "fi")])
async def test_a_course_is_read_whole_and_finished(course, language):
    async with using(
        lambda: ExerciseScreen(take_lesson(course.lessons[0])), language=language
    ) as person:
        keys = {command: person.app.key(command) for command in KEYS}
        for lesson in course.lessons:
            assert lesson.instruction(keys) in person.read("CoachPanel")
            await person.press("!", "0")
            await idle(person)
            assert lesson.conclusion(keys) in person.read("CoachPanel")
            await person.press("enter")
        at_the_table = course is TUTORIAL_COURSE
        assert len(person.app.screen_stack) == 1 + at_the_table
    assert learned_lessons(called()) == set(course.lessons)
    assert len(stored_games()) == at_the_table


async def test_a_pass_is_explained_and_a_wrong_try_corrected():
    lesson = TUTORIAL_COURSE.lessons[0]
    async with using() as person:
        await person.press("a", "minus")
        assert "In a duel you may pass" in person.read("CoachPanel")
        assert "That is allowed" not in person.text
        await person.press("a", "enter")
        assert lesson.correction() in person.read("CoachPanel")
        assert person.app.screen.sitting.scene.position.view == lesson.game.view(0)
        await person.press("a", "f2", "f2")
        assert "You will lead ♣4." in person.text
        await person.press("escape")
        assert "You will lead" not in person.text
        await person.press("escape")
        assert "Lesson 1" not in person.text
    assert not learned_lessons(called())


async def test_a_held_enter_skips_no_last_words():
    async with using() as person:
        await person.press("a", "+", "enter")
        await person.press(*["enter"] * 6, hastily=True)
        assert "Lesson 1 of" in person.text and "You drew back" in person.text
        await person.press("enter")
        await person.press(*["enter"] * 6, hastily=True)
        assert "Lesson 2 of" in person.text and "Take all 2" not in person.text


async def test_the_list_marks_what_is_learned_and_points_at_the_next():
    mark_learned(called(), TUTORIAL_COURSE.lessons[0])
    first, second = STRATEGY_COURSE.lessons[:2]
    async with using() as person:
        await person.press("a")
        assert "✓  1  The challenge" in person.text
        assert person.read("CoachPanel").startswith("Beating")
        await person.click(first.heading())
        await person.press("enter")
        assert "without beating any?" in person.text
        await person.press("y")
        await person.click("F4 Back")
        assert f"✓  1  {first.heading()}" in person.text
        assert person.read("CoachPanel").startswith(second.heading())


async def test_a_puzzle_notices_a_lost_win_and_remembers_a_solution():
    async with using() as person:
        await person.press("p", "enter", "!")
        assert "moment for Maija" in person.read("CoachPanel")
        await person.press("a", "enter")
        assert "slipped away" in person.text
        await person.press("ctrl+z")
        assert "slipped away" not in person.text
        while await person.wait_for(*PUZZLE_TURNS) or "Solved!" not in person.text:
            await make(
                person, perfect_defence(person.app.screen.sitting.scene.position.view, Random(0))
            )
        assert read_solved(called()).done == {puzzles()[0].id}
        await person.press("enter")
        assert "Puzzle 2" in person.lines[0]
        await person.press("f4")
        assert f"✓ 1/{len(puzzles())}" in person.text


async def test_a_thrown_away_ending_is_a_puzzle_which_its_solution_does_not_solve():
    keep_game(THROWN_AWAY)
    async with using() as person:
        await person.press("p")
        await idle(person)
        await person.press("right")
        assert "You hold ♣2 ♣3 ♦9 ♠3." in person.read("CoachPanel")
        await person.press("enter")
        assert person.app.screen.sitting.scene.position.view == next(own_puzzles(called()))[0].view
        while await person.wait_for(*PUZZLE_TURNS) or "That is the" not in person.text:
            await person.click("* Solution")
            await person.wait_for("Solution: ")
            await person.press("0")
    assert not read_solved(called()).done
    assert len(stored_games()) == 1


async def test_a_narrow_table_cuts_no_sentence_short():
    lesson = TUTORIAL_COURSE.lessons[5]
    async with using(lambda: ExerciseScreen(take_lesson(lesson))) as person:
        await person.press("!", "0")
        await idle(person)
        assert "took ♠Q." in person.read("Felt")
        assert "…" not in person.read("Felt")


async def test_a_failed_puzzle_is_back_the_next_day_with_its_cards_face_up():
    failed = puzzles()[5]
    mark_solved(called(), failed.id, failed=True)
    move_todays_progress_to("2020-01-01")
    async with using(PuzzleList) as person:
        assert "!  6  easy" in person.text
        assert "You failed this one" in person.read("CoachPanel")
        await person.press("enter")
        assert f"Puzzle 6, easy: {failed.theme.name()}" in person.lines[0]
        drawn = person.read("CoachPanel").partition(".")[2]
        assert cards_shown([drawn]) == set(failed.record.game.state.hands[1])


async def test_a_solution_that_a_move_overtakes_is_dropped():
    """The screen begins the coach's work a moment after the key, and a move can come between."""
    puzzle = next(each for each in puzzles() if not each.record.game.state.table)
    exercise = solve([puzzle])
    rest = exercise.act(Action("solution"))
    exercise.act(Action("play", perfect_defence(exercise.scene.position.view, Random(0))))
    await rest
    assert (exercise.scene.draft, exercise.scene.way_on) == (None, None)
    assert "Solution" not in exercise.scene.coaching.remark
