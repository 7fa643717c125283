import pytest
from textual import events

from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import Autosave, keep_game, stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.ui.screens.table import TableScreen
from tests.positions import position, record_of
from tests.storage.records import finished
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
        await person.press("o", "right", "down", "down", "right")
        assert "vaalea" in person.text
        assert person.app.theme == "light"
    settings, _problem = load_settings()
    assert (settings.language, settings.theme) == ("fi", "light")


@pytest.mark.parametrize("leaving", ["escape", "enter", "ctrl+q"])
async def test_a_typed_name_is_written_once(leaving, monkeypatch):
    written = []
    monkeypatch.setattr(
        "mustamaija_tui.storage.settings_writer.save_settings", lambda **new: written.append(new)
    )
    async with using() as person:
        await person.press("o", "up", *"Aino", leaving)
    assert written == [{"name": "Aino"}]


async def test_a_long_pasted_name_is_cut():
    async with using() as person:
        await person.press("o", "up")
        person.app.post_message(events.Paste("Abcdefghij" * 3 + "k"))
        await person.wait_for("Abcdefghij")
        await person.press("escape")
    assert load_settings()[0].name == "AbcdefghijAbcdefghijAbcd"


async def test_a_longer_name_from_the_settings_file_is_left_alone():
    async with using(name="W" * 40) as person:
        await person.press("o", "up", "escape")
        assert person.app.settings.name == "W" * 40


@pytest.mark.parametrize("leaving", ["escape", "f4", "up"])
async def test_the_games_are_offered_however_the_name_is_left(leaving):
    keep_game(finished())
    async with using(name="Aino") as person:
        await person.press("o", "up", *"Eero", leaving)
        await person.wait_for("Aino has played 1 game")
        await person.click("Yes (y)")
        await person.wait_for("1 game was taken along.")
    assert latest().players[0].name == "Eero"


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
        await person.press("o", *["down"] * 4, "right")
        assert person.text.isascii()
        await person.press("escape")
        assert person.text.isascii()


async def test_a_name_changed_in_mid_game_stays_through_the_next_save():
    record = record_of(position("3D 4C / 5C 9D QS"), "human:Aino", "human:Otto")
    table = Table(record, [Autosave()])
    async with using(
        lambda: TableScreen(Sitting.at(LocalClient(table, [0]))), name="Aino"
    ) as person:
        await person.press("f3")
        await person.click("Aino")
        await person.press("end", "ctrl+u", *"Eero", "escape")
        await person.wait_for("Take it along")
        await person.press("y")
        await person.wait_for("1 game was taken along.")
        await person.press("enter", "a", "enter")
        assert "Aino" not in person.text
    (saved,) = map(read_record, stored_games())
    assert (saved.players[0].name, len(saved.game.moves)) == ("Eero", 1)


@pytest.mark.parametrize(("key", "then"), [("ctrl+q", []), ("ctrl+c", ["y"])])
async def test_quitting_inside_the_name_field_offers_the_games_first(key, then):
    keep_game(record_of(position("2C / QS", "lead 2C"), "human:Aino", "casual"))
    async with using(name="Aino") as person:
        await person.press("f3")
        await person.click("Aino")
        await person.press("end", "ctrl+u", *"Eero", key)
        await person.wait_for("Take it along")
        await person.press("y")
        await person.wait_for("1 game was taken along.")
        await person.press("enter", *then)
        await person.wait_until(lambda: person.app.return_code == 0)
    assert read_record(stored_games()[0]).players[0].name == "Eero"
