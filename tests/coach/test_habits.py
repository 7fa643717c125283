import pytest

from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.coach.habits import Habits
from mustamaija_tui.storage.outcomes import Study
from tests.ui.gallery_study import THROWN_AWAY, store_habit


def habits(games):
    """`games` go from old to new, with slashes between them."""
    return Habits.of([Study(0, 50, tuple(game.split())) for game in games.split("/")])


@pytest.mark.parametrize(
    ("games", "current", "mended"),
    [
        ("trumps / beating", [], None),
        ("trumps trumps trumps /", [], None),
        ("trumps trumps / trumps", ["trumps"], None),
        ("other other / other", [], None),
        ("trumps trumps beating / trumps beating beating", [], None),
        ("trumps trumps beating / trumps beating beating beating", ["beating"], None),
        ("trumps trumps maija / trumps maija maija maija", ["maija", "trumps"], None),
        ("trumps trumps / trumps ////", ["trumps"], None),
        ("trumps trumps / trumps /////", [], "trumps"),
        ("trumps ////// trumps / trumps /////", [], None),
        ("trumps trumps / trumps /// beating / beating / beating", ["beating"], None),
    ],
)
def test_a_habit_needs_several_cases_has_no_opposite_and_can_be_mended(games, current, mended):
    found = habits(games)
    assert [habit.theme.id for habit in found.current] == current
    assert (found.mended and found.mended.id) == mended


def test_a_review_finds_the_habits_in_the_persons_recent_games():
    review = Review(THROWN_AWAY, [0], ORDINARY)
    review.find_habits()
    assert not review.habit_sentences()
    store_habit()
    review = Review(THROWN_AWAY, [0], ORDINARY)
    review.find_habits()
    [sentence] = review.habit_sentences()
    assert sentence.startswith("A habit to mend: holding Maija too long, 3 times in 3 games.")
    review.viewer = 1
    review.find_habits()
    assert not review.habit_sentences()
