import pytest
from textual import events

from mustamaija_tui.ui.dialogs.confirm import Confirm
from mustamaija_tui.ui.screens.learning import Checklist
from mustamaija_tui.ui.widgets.controls import PointingList, ShortList
from tests.positions import position, record_of
from tests.ui.driver import sitting_at, using


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+c"])
async def test_quitting_in_mid_game_asks_first(key):
    async with sitting_at(position("2C / QS")) as (person, _table):
        await person.press("?", key)
        assert "Quit in the middle of the game?" in person.text
        await person.press("escape")
        assert person.app.return_code is None
        await person.press(key, key)
        assert person.app.return_code == 0


async def test_a_button_pressed_twice_acts_on_its_own_screen_only():
    async with using() as person:
        await person.press("h", "ctrl+c")
        button = person.app.screen.query_one("#back")
        button.press()
        button.press()
        await person.wait_for("No games yet")
        assert len(person.app.screen_stack) == 2


async def test_a_question_may_be_closed_before_it_has_been_drawn():
    async with using() as person:
        app = person.app
        app.call_later(lambda: (app.action_offer_quit(), app.close_above(app.screen_stack[0])))
        await person.press("h")
        assert "No games yet" in person.text


async def test_the_palette_finds_the_menus_entries():
    async with using(language="fi") as person:
        await person.burst("ctrl+p", *"tilas", "enter")
        await person.wait_until(lambda: "Tilastot" in person.lines[0])


async def test_the_palette_says_in_finnish_that_it_found_nothing():
    async with using(language="fi") as person:
        await person.press(":", *"xyzzy")
        await person.wait_for("komentoa")


async def test_the_palette_runs_a_clicked_row_and_its_question_gets_its_answer():
    async with sitting_at(position("2C 3C / QS 4C", "lead 2C")) as (person, table):
        await person.burst("ctrl+p", "pagedown", "pagedown", "pageup", *"und")
        await person.click("  Undo")
        await person.press("y")
        assert not table.game.moves


async def test_capitals_and_bare_modifiers_do_what_was_meant():
    async with using() as person:
        await person.press("x", "left_alt")
        assert "Choose with" in person.text
        await person.press("H", "ctrl+c", "Y")
        assert "History" in person.app.screen.heading
        assert person.app.return_code == 0


async def test_a_table_that_opens_behind_another_window_takes_keys_afterwards():
    async with using() as person:
        person.app.post_message(events.AppBlur())
        person.app.call_later(person.app.play, record_of(position("2C 3C / QS"), "human", "casual"))
        await person.wait_for("Your lead")
        person.app.post_message(events.AppFocus())
        await person.press("a")
        assert "You will lead" in person.text


async def test_choosing_ascii_redraws_every_open_screen():
    async with sitting_at(position("2C / QS"), seats=[0]) as (person, _table):
        await person.press("f3", *["down"] * 6, "right")
        assert person.text.isascii()
        await person.press("escape")
        await person.wait_for("Your lead")
        assert person.text.isascii()


@pytest.mark.parametrize("kind", [ShortList, PointingList, Checklist])
async def test_paging_in_a_list_that_is_not_laid_out_yet_does_nothing(kind):
    """A list takes the focus a moment before it gets its place. Here that moment lasts."""
    async with using() as person:
        rows = kind("one", "two")
        rows.styles.height = rows.styles.min_height = 0
        await person.app.screen.mount(rows)
        rows.highlighted = 1
        person.app.screen.set_focus(rows)
        await person.press("pageup", "pagedown")
        assert (person.app.focused, rows.highlighted) == (rows, 1)


async def test_a_click_on_a_widget_that_has_just_been_replaced_leaves_the_keys_working(monkeypatch):
    async with using() as person:
        await person.press("f3")
        screen, where = person.app.screen, person.find("two colours")
        with monkeypatch.context() as next_frame_not_due:
            next_frame_not_due.setattr(screen, "_refresh_layout", lambda *_a, **_k: None)
            await person.press("f2")
            await person.click(where)
        await person.press("escape")
        assert person.app.screen is not screen


async def test_asking_twice_quits_though_another_question_has_come_up_in_between():
    async with sitting_at(position("2C / QS"), seats=[0]) as (person, _table):
        await person.press("ctrl+q")
        person.app.push_screen(Confirm(lambda: "Something else?"))
        await person.wait_for("Something else?")
        await person.press("ctrl+q")
        assert person.app.return_code == 0
