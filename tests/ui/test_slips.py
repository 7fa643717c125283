"""No held key, double click or double tap plays a move, on any screen."""

import pytest
from textual import events

from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.record_file import read_record
from tests.positions import position, record_of
from tests.ui.driver import sitting_at, using

# The second seat answers, and with nothing beaten is led to again.
TO_ANSWER = position("4C 5D 6S 7H QS / 9C 10D JS 2H", "lead 4C")


def at_the_answer():
    return sitting_at(TO_ANSWER, "beginner", "human")


def answers(table):
    return sum(step.turn.seat == 1 for step in table.game.steps)


async def led_to_again(person, table):
    await person.wait_until(lambda: len(table.game.steps) == 3)


@pytest.mark.parametrize("key", ["-", "0"])
async def test_a_double_tap_takes_one_challenge_and_a_later_tap_the_next(key):
    async with at_the_answer() as (person, table):
        await person.press(key)
        await led_to_again(person, table)
        await person.press(key, hastily=True)
        assert answers(table) == 1
        await person.press(key)
        assert answers(table) == 2


@pytest.mark.parametrize("gap", [0.1, 0.6])
async def test_a_double_click_takes_one_challenge(gap):
    async with at_the_answer() as (person, table):
        x, y = person.find("Take all")
        await person.click((x, y))
        await led_to_again(person, table)
        await person.click((x + 1, y), gap=gap)
        assert answers(table) == 1


@pytest.mark.parametrize("delay", [0.25, 0.66])
async def test_holding_enter_asks_once_and_never_answers_itself(delay):
    async with at_the_answer() as (person, table):
        await person.hold("enter", 1.5, delay)
        assert "Yes (y)" in person.text
        assert answers(table) == 0
        await person.press("y", hastily=True)
        assert answers(table) == 1


async def test_holding_enter_sends_one_move_and_leaves_the_curtain_down():
    async with sitting_at(Game.dealt(5)) as (person, table):
        await person.press("space", "a")
        await person.hold("enter", 1.5)
        assert len(table.game.steps) == 1
        assert "Show my cards" in person.text


async def test_holding_a_key_at_the_menu_starts_one_game_and_plays_nothing():
    async with using() as person:
        await person.press("up")
        await person.hold("enter", 1.5)
        (record,) = map(read_record, stored_games())
        assert 0 not in [step.turn.seat for step in record.game.steps]
        assert "Evening" in person.text


async def test_a_double_click_does_not_answer_the_question_that_it_raised():
    path = keep_game(record_of(position("2C / QS")))
    async with using() as person:
        await person.press("h", "delete")
        yes = person.find("Yes (y)")
        await person.press("n")
        await person.click(yes)
        await person.press("delete", hastily=True)
        await person.click(yes, gap=0.2)
        assert path.exists()


async def test_a_quick_players_distinct_keys_all_count():
    async with at_the_answer() as (person, table):
        await person.burst("a", "enter", "ctrl+z", "d", "backspace", "c", "enter")
        assert [str(move) for move in table.game.moves[:2]] == ["lead 4C", "beat 4C:2H"]


async def test_a_move_typed_before_its_position_was_shown_is_not_sent():
    async with at_the_answer() as (person, table):
        early = events.Key("0", "0")
        await person.press("-")
        await led_to_again(person, table)
        person.app.post_message(early)
        await person.settle()
        assert answers(table) == 1


async def test_a_key_typed_before_the_result_was_shown_starts_no_game():
    async with sitting_at(position("2C / QS"), seats=[0]) as (person, table):
        early = events.Key("n", "n")
        await person.press("a", "enter")
        await person.wait_for("Play again")
        person.app.post_message(early)
        await person.settle()
        assert table.game.over
