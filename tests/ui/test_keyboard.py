"""Playing with a Cyrillic layout. The `keyboards` benchmark does so in real terminals."""

import pytest

from tests.positions import position
from tests.ui.driver import sitting_at, using
from tests.ui.network.test_screens import hosting

GAME = position("2C 3C 4C 9D / 5C 6C 7C QS")


@pytest.mark.parametrize("keys", ["ac", "фс", "ФС"])
async def test_cards_are_picked_by_the_place_of_the_key(keys):
    async with sitting_at(GAME, "human", "human", seats=[0]) as (person, table):
        await person.wait_for("Your lead")
        await person.press(*keys, "enter")
        assert [str(card) for card in table.game.moves[0].cards] == ["2C", "4C"]


@pytest.mark.parametrize(("key", "resigned"), [("н", True), ("т", False)])
async def test_a_question_is_answered_by_the_place_of_the_key(key, resigned):
    async with sitting_at(GAME, "human", "casual") as (person, table):
        await person.wait_for("Your lead")
        await person.press("ctrl+r")
        await person.wait_for("Yes (y)")
        await person.press(key)
        assert "Yes (y)" not in person.text
        assert table.game.over == resigned


async def test_a_menu_letter_goes_by_its_place_but_a_name_is_typed_as_it_is():
    async with using() as person:
        await person.press("щ")
        assert "Keys can be remapped" in person.text
        await person.press("escape", "9", "ф")
        await person.type("Жора №Б")
        await person.press("enter")
        assert person.app.settings.name == "Жора №Б"


async def test_the_list_of_commands_has_those_whose_keys_a_layout_may_lack():
    async with hosting(game=GAME) as (person, _server):
        await person.wait_for("Your lead")
        commands = person.app.screen.commands
        wanted = [commands[name].binding.description for name in ("praise", "thank", "quit")]
        await person.press(":")
        seen = ""
        for _ in commands:
            seen += person.read("#dialog")
            await person.press("down")
        assert all(label in seen for label in wanted)


async def test_a_command_that_was_given_a_cyrillic_key_keeps_it():
    async with using(keys={"settings": "р"}) as person:
        await person.press("р")
        assert "Keys can be remapped" in person.text
