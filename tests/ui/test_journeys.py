"""From the menu to the end of a game."""

import gc
from datetime import date
from random import Random

import pytest
from textual.strip import Strip

from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.table import dealing
from tests.positions import position
from tests.ui.driver import sitting_at, using

TURN = ("Take all", "Whole suit", "Cheapest defence", "Show my cards", "Play again")


@pytest.fixture(autouse=True)
def known_deals(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr(dealing, "SystemRandom", lambda: rng)


def latest():
    return read_record(stored_games()[0])


async def test_a_whole_game_between_people_by_keys_alone():
    async with using() as person:
        await person.press("1", "enter", "enter")
        while True:
            await person.wait_for(*TURN)
            if "Play again" in person.text:
                break
            await person.press(*["space"] if "Show my cards" in person.text else ["+", "enter"])
        first = latest()
        assert first.game.over
        assert first.players[1].kind == "human"
        await person.press("enter")
        assert latest().match == first.score


async def test_a_whole_game_against_the_computer_by_clicks_alone():
    async with using() as person:
        await person.click("Human against computer")
        while True:
            await person.wait_for(*TURN)
            button = next(button for button in TURN[::-1] if button in person.text)
            if button == "Play again":
                break
            if button != "Take all":  # With nothing to beat, Send takes all by itself.
                await person.click(button)
            await person.click("Send")
        assert latest().game.over
        await person.click("[ Menu ]")
        await person.click("^Q Quit")
        assert person.app.return_code == 0


async def test_closed_dialogs_leave_nothing_drawn_behind():
    async def strips_after(games):
        for _ in range(games):
            await person.press("a", "enter")
            await person.click("Same deal")
        gc.collect()
        return sum(isinstance(each, Strip) for each in gc.get_objects())

    async with sitting_at(position("2C / QS"), seats=[0]) as (person, _table):
        few = await strips_after(2)
        assert await strips_after(6) < few + 200


async def test_the_deal_of_the_day_ends_with_a_line_to_copy():
    async with using() as person:
        await person.press("5")
        day = latest().day
        assert abs((day - date.today()).days) <= 1
        while await person.wait_for(*TURN) or "Play again" not in person.text:
            await person.press("+", "enter")
        await person.click("Copy result")
        assert person.app.clipboard.startswith(f"Mustamaija {day}: ")
        assert person.app.clipboard in person.text
