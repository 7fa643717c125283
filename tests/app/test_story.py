"""The story of a game, in the model and on the screen."""

from mustamaija_tui.app.recap import recap_of
from mustamaija_tui.app.review import Review
from mustamaija_tui.app.story import Story
from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.engine.notation import parse_cards
from tests.positions import position, random_game, record_of
from tests.ui.driver import using
from tests.ui.gallery_study import THROWN_AWAY, idle, story_of
from tests.ui.secrets import cards_shown

HOPELESS = record_of(position("4C 3D QS / AH", "lead 4C", "beat 4C:AH"), "human", "casual")
UNPUNISHED = record_of(position("4C QS / 9C 2D", "lead 4C", "take", "lead QS"), "human", "casual")


def told(record):
    story = Story(Review(record, (), ORDINARY))
    story.find_points()
    story.illustrate()
    return story


def test_the_fault_that_was_not_forgiven_comes_first_and_a_good_move_last():
    story = told(THROWN_AWAY)
    assert [(point.index + 1, point.grade) for point in story.points] == [
        (7, "blunder"),
        (3, "blunder"),
        (1, "best"),
    ]
    assert story.opening()[0] == "Player lost. Move 7 cost the most."


def test_a_game_lost_without_a_mistake_is_told_as_that():
    story = told(HOPELESS)
    assert not story.points
    assert "Player lost without making a clear mistake." in story.opening()


def test_the_chart_is_between_equals_and_the_opposition_is_told_in_words():
    game = random_game(3, seats=2).after(2).resign(0)
    weak, strong = (told(record_of(game, "human", level)) for level in ("beginner", "master"))
    charts = [story.review.analysis.chance(0, 1) for story in (weak, strong)]
    assert charts[0] == charts[1] > 0.25
    assert weak.opening()[-1] != strong.opening()[-1]


def test_each_person_at_the_table_has_a_story_and_the_losers_is_first():
    story = told(record_of(position("2C / QS", "lead 2C")))
    assert [story.review.subject, story.for_next_person().review.subject] == [1, 0]


def test_a_page_offers_tries_of_which_only_the_right_ones_are_accepted():
    [point] = recap_of(told(UNPUNISHED)).points
    assert dict(point.tries) == {
        "Lead ♣4": "That is the move that was played. Try another.",
        "Lead ♠Q": "Yes, the best move.",
    }
    assert "♠Q" not in point.question
    assert all(sequel.title.startswith("Imagined") for sequel in point.sequels)


async def test_the_screen_asks_first_and_the_answer_and_the_moves_are_a_key_away():
    async with using(lambda: story_of(THROWN_AWAY)) as person:
        await idle(person)
        assert "Moment 1 of 3, move 7" in person.text
        assert "Better" not in person.text
        await person.press("right")
        assert parse_cards("3S")[0] not in cards_shown([person.read("Felt")])
        await person.click("Show the answer")
        assert "Better: lead ♠3. Unlike leading ♣2" in person.read("Prompt")
        assert parse_cards("3S")[0] in cards_shown([person.read("Felt")])
        await person.press("a")
        assert "3 led ♣2" in person.read("MoveList")
        await person.press("escape")
        assert "Moment 2 of 3" in person.text


async def test_a_good_move_is_tried_again_without_being_given_away():
    async with using(lambda: story_of(THROWN_AWAY)) as person:
        await idle(person)
        await person.press("left", "t")
        assert "The move in the game" not in person.text
        await person.press("escape")
        assert "Show the answer" in person.text
        await person.press("t", ">")
        await person.wait_for("Lead ♠Q. Unlike")


async def test_an_imagined_line_is_marked_and_cannot_be_played_on():
    async with using(lambda: story_of(UNPUNISHED), speed="slow") as person:
        await idle(person)
        await person.press("enter", "*", "space")
        assert "Imagined: after the move played" in person.read("Prompt")
        await person.press("p")
        assert "only imagined" in person.text
        await person.press("escape")
        assert "Moment 1 of 1" in person.text
