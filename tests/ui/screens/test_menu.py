import pytest

from mustamaija_tui.bots.levels import rating
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.text.levels import level_about
from tests.positions import position, random_game, record_of
from tests.ui.driver import using


async def test_another_key_at_the_menu_says_what_is_valid():
    async with using() as person:
        await person.press("left_shift")
        assert "Choose with" not in person.text
        await person.press("x")
        assert "Choose with 1 2 3 4" in person.text


@pytest.mark.parametrize(
    "keys",
    ["q u i t", "x q q u i t", "l o p e t a", "ctrl+p q u i t enter", "ctrl+c y"],
)
async def test_ways_to_quit_at_the_menu(keys):
    async with using(language="fi") as person:
        await person.press(*keys.split()[:-1])
        assert person.app.return_code is None
        await person.press(keys.split()[-1])
        await person.wait_until(lambda: person.app.return_code == 0)


async def test_a_new_game_leaves_the_unfinished_one_to_be_continued():
    unfinished = random_game(1, seats=2).after(6)
    keep_game(record_of(unfinished))
    async with using() as person:
        assert "c  Continue" in person.text
        await person.press("1", "f4", "h", "down", "enter")
        assert person.app.screen.client.view == unfinished.view(None)
    assert len(stored_games()) == 2


async def test_the_tutorial_is_offered_once():
    async with using(offer_tutorial=True) as person:
        assert "New here?" in person.text
        await person.press("2", "f4")
        assert "New here?" not in person.text
    assert not load_settings()[0].offer_tutorial


async def test_someone_who_has_finished_a_game_is_not_called_new():
    keep_game(record_of(position("2C / QS", "lead 2C")))
    async with using(offer_tutorial=True) as person:
        assert "New here?" not in person.text


async def test_faults_in_the_settings_and_in_a_game_are_both_told():
    keep_game(record_of(position("2C / QS"))).write_text("{")
    async with using(keys={"nonsense": "x"}) as person:
        assert 'no command "nonsense"' in person.read("NoteLine")
        assert person.read("NoteLine").count(".json") == 1


async def test_the_level_is_changed_in_its_entry_by_key_and_by_click():
    async with using() as person:
        await person.press("right", "right")
        assert f"Lynx (Strong) {rating('strong')}" in person.text
        assert level_about("strong") in person.read("#play")
        await person.click("◂")
        assert person.app.screen is person.app.screen_stack[0]
        await person.press("2")
    assert [player.kind for player in read_record(stored_games()[0]).players] == [
        "human",
        "skilled",
    ]
    assert load_settings()[0].opponent == "skilled"


async def test_one_key_starts_a_table_of_four():
    async with using(opponent="beginner") as person:
        await person.press("9")
    players = read_record(stored_games()[0]).players
    assert [player.kind for player in players] == ["human", "beginner", "beginner", "beginner"]


async def test_the_arrows_lead_through_every_group():
    async with using() as person:
        await person.press(*["down"] * 9, "enter")
        await person.wait_for("Aim.")
