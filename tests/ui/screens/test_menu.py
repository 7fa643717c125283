import subprocess
import sys
from unittest.mock import Mock

import pytest
from textual.css.stylesheet import Stylesheet

from mustamaija_tui.app import menu
from mustamaija_tui.app.menu_entries import ENTRIES, MENU
from mustamaija_tui.bots.levels import rating
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.text.players import level_about
from mustamaija_tui.ui.widgets.controls import ShortList
from tests.positions import position, random_game, record_of
from tests.ui.driver import using
from tests.ui.gallery_study import idle


async def test_another_key_at_the_menu_says_what_is_valid():
    async with using() as person:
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
        await person.press("2", "f4", "h", "down", "enter")
        assert person.app.screen.sitting.scene.position.view == unfinished.view(None)
    assert len(stored_games()) == 2


async def test_faults_in_the_settings_and_in_a_game_are_both_told():
    keep_game(record_of(position("2C / QS"))).write_text("{")
    async with using(keys={"nonsense": "x"}) as person:
        assert 'no command "nonsense"' in person.read("NoteLine")
        assert person.read("NoteLine").count(".json") == 1


async def test_rated_or_practice_is_switched_by_a_click_that_deals_nothing():
    async with using() as person:
        await person.click("Switch to rated games")
        assert person.app.settings.rated
        await person.click("Switch to practice games")
        assert not person.app.settings.rated
    assert not stored_games()


async def test_the_level_is_changed_in_its_entry_by_key_and_by_click():
    async with using() as person:
        await person.press("up", "up", "right", "right")
        assert f"Lynx (Strong) {rating('strong')}" in person.text
        assert level_about("strong") in person.read("#about")
        await person.click("◂")
        assert person.app.screen is person.app.screen_stack[0]
        await person.press("2")
    assert [player.kind for player in read_record(stored_games()[0]).players] == [
        "human",
        "skilled",
    ]
    assert load_settings()[0].opponent == "skilled"


async def test_the_arrows_lead_into_a_group_and_out():
    async with using() as person:
        await person.press("end", "right", "left", "enter", "down", "down", "enter")
        assert "Keys can be remapped" in person.text


async def test_every_place_opens_by_its_key_and_by_a_click():
    shown = {
        "m": "Deal number",
        "a": "Lesson 1",
        "t": "Taking on purpose",
        "p": "Puzzles",
        "r": "Aim.",
        "n": "Host a network game",
        "j": "Join a network game",
        "h": "No games yet",
        "s": "Statistics",
        "o": "Keys can be remapped",
        "9": "Who is playing?",
    }
    async with using() as person:
        home = person.app.screen
        for key, text in shown.items():
            await person.press(key)
            opened = type(person.app.screen)
            await person.wait_for(text)
            await person.press("escape")
            assert person.app.screen is home
            group = next(it for it in MENU if ENTRIES[key] in it.inside)
            await person.click(f"{group.key}  {group.label}")
            await person.click(f"{key}  {ENTRIES[key].label}")
            assert type(person.app.screen) is opened is not type(home)
            await person.press("escape")


async def test_the_menu_has_at_most_nine_entries_and_every_key_one_use():
    assert len(MENU) <= 9
    assert len(ENTRIES) == sum(1 + len(entry.inside) for entry in MENU)


async def test_a_first_card_is_played_with_four_keys_from_a_first_launch():
    async with using(offer_tutorial=True) as person:
        await person.press("enter", "n")
        await person.wait_for("Your lead")
        await person.press("a", "enter")
    assert read_record(stored_games()[0]).game.steps[0].turn.seat == 0


async def test_the_welcome_asks_one_thing_at_a_time_and_works_by_clicks():
    async with using(offer_tutorial=True) as person:
        assert "(n)" not in person.text
        await person.click("[ Next ]")
        assert "What is your name?" not in person.text
        await person.click("No, deal the cards")
        await person.wait_for("Your lead")


async def test_a_newcomer_can_go_straight_to_the_menu_and_keeps_the_name():
    async with using(offer_tutorial=True) as person:
        await person.press(*"Eeny", "f2", "f2")
        await person.click("F4 Menu")
        assert "Human against human" in person.text
    assert (load_settings()[0].name, load_settings()[0].offer_tutorial) == ("Eeny", False)


async def test_the_arrows_choose_the_level_of_a_rated_game_too():
    async with using() as person:
        await person.press("6", "end", "right", "enter")
    record = read_record(stored_games()[0])
    assert (record.rated, record.players[1].kind) == (True, "skilled")


async def test_the_note_on_the_deal_of_the_day_follows_the_language():
    async with using() as person:
        await person.press("5", "f4")
        await person.wait_for("unfinished")
        await person.press("f2")
        assert "kesken" in person.read("#play")


async def test_a_launch_fills_each_list_once_and_looks_for_the_unfinished_game_once(monkeypatch):
    keep_game(record_of(position("2C / QS")))
    monkeypatch.setattr(menu, "latest_unfinished", looks := Mock(wraps=menu.latest_unfinished))
    filled, fill = [], ShortList.set_options
    monkeypatch.setattr(ShortList, "set_options", lambda *args: filled.append(fill(*args)))
    styled, style = [], Stylesheet.apply
    monkeypatch.setattr(Stylesheet, "apply", lambda *a, **k: styled.append(a[1]) or style(*a, **k))
    async with using() as person:
        await idle(person)
        assert "Continue the last game" in person.text
        assert styled.count(person.app.screen) == 1
    # A sure look follows in the background, and does not hold up the first screen.
    quick_looks = [call for call in looks.call_args_list if call.kwargs.get("quick")]
    assert (len(quick_looks), len(filled)) == (1, 1)


LAUNCH = """
import asyncio, sys
from mustamaija_tui.cli import running
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.ui.app import MustamaijaApp

async def launch():
    async with MustamaijaApp(Settings(offer_tutorial=False)).run_test():
        print(*sys.modules, file=sys.__stdout__)

asyncio.run(launch())
"""


def test_a_launch_to_the_menu_loads_no_table_coach_search_or_network():
    keep_game(record_of(random_game(2, seats=2).after(5)))
    loaded = subprocess.check_output([sys.executable, "-c", LAUNCH], text=True).split()
    ours = {name.removeprefix("mustamaija_tui.") for name in loaded if "mustamaija_tui." in name}
    packages = {name.split(".")[0] for name in ours}
    assert packages == {"app", "bots", "cli", "engine", "storage", "table", "text", "threads", "ui"}
    assert {name for name in ours if name.startswith(("bots.", "table.", "ui.screens."))} == {
        "bots.impatience",
        "bots.leads",
        "bots.levels",
        "bots.novice",
        "bots.repetition",
        "bots.temperaments",
        "table.dealing",
        "ui.screens.menu",
    }
