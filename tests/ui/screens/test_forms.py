import pytest
from textual import events

from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import load_settings
from tests.ui.driver import using


def latest():
    return read_record(stored_games()[0])


async def test_a_custom_table_is_filled_in_by_keys_and_clicks_through_a_change_of_language():
    async with using() as person:
        await person.press("m", "down", "down")
        await person.type("[b]Äijä")
        await person.press("down", "left")
        await person.click((40, person.find("Cards in hand")[1]))
        await person.press(*["down"] * 5, "right", "f2", "f2")
        await person.click("random")
        await person.type("4x2")
        await person.click("[ Start ]")
    record = latest()
    assert [(p.name, p.kind) for p in record.players][:2] == [
        ("[b]Äijä", "human"),
        ("Beginner", "beginner"),
    ]
    assert (len(record.players), record.game.rules) == (4, Rules(hand_size=6))
    assert (record.deal, record.match.target) == (42, 3)
    assert load_settings()[0].last_table.rules == Rules(hand_size=6)


async def test_settings_take_effect_and_are_remembered():
    async with using() as person:
        await person.press("o", "right", *["down"] * 3, "right")
        assert "vaalea" in person.text
        assert person.app.theme == "light"
    settings, _problem = load_settings()
    assert (settings.language, settings.theme) == ("fi", "light")


async def test_a_long_pasted_name_is_cut():
    async with using() as person:
        await person.press("9", "a")
        person.app.post_message(events.Paste("Abcdefghij" * 3 + "k"))
        await person.wait_for("Abcdefghij")
        await person.press("enter")
    assert load_settings()[0].name == "AbcdefghijAbcdefghijAbcd"


@pytest.mark.parametrize(("turn", "seats"), [("left left", 2), ("right right", 6)])
async def test_a_friend_gets_a_deal_by_its_number_and_start_can_be_remapped(turn, seats):
    async with using(keys={"start": "f8"}) as person:
        await person.press("m", *turn.split())
        assert "[ Start a rated game ]" in person.text
        await person.click("random")
        await person.press(*"905", "f8")
    assert latest().game.start == Game.dealt(905, seats).start


async def test_the_cards_are_drawn_in_ascii_when_that_is_chosen():
    async with using() as person:
        await person.press("o", *["down"] * 6, "right")
        assert person.text.isascii()
        await person.press("escape")
        assert person.text.isascii()
