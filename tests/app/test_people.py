"""People: each has their own things, and switching, renaming and merging are different."""

from dataclasses import replace
from datetime import date, datetime

import pytest

from mustamaija_tui.app.daily import daily_status, open_daily
from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.app.launch import prepare
from mustamaija_tui.app.menu import Menu
from mustamaija_tui.app.menu_entries import ENTRIES
from mustamaija_tui.app.people import People, people_to_pick
from mustamaija_tui.app.seating import sit_down
from mustamaija_tui.app.settings_form import SettingsForm
from mustamaija_tui.app.table_forms import CustomTable, TwoNames
from mustamaija_tui.app.tour import Tour
from mustamaija_tui.app.welcome import Welcome
from mustamaija_tui.cli import main
from mustamaija_tui.coach.lessons import COURSES
from mustamaija_tui.coach.puzzles import puzzles
from mustamaija_tui.coach.studies import latest_games, own_puzzles
from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.portraits import labels_with_portraits
from mustamaija_tui.storage.games import (
    Autosave,
    continue_game,
    keep_game,
    latest_unfinished,
    stored_games,
)
from mustamaija_tui.storage.people import change_person, roster
from mustamaija_tui.storage.playing import changes_to_play_as
from mustamaija_tui.storage.progress import mark_solved, read_solved
from mustamaija_tui.storage.record import Player, new_game_id
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.storage.tickets import Ticket, held_ticket, new_ticket
from mustamaija_tui.table.dealing import new_game, rated_game
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import current_language
from mustamaija_tui.text.players import PORTRAITS
from mustamaija_tui.ui.drawing.art import pictures
from tests.app.test_menu_scenarios import first_visit, visit  # noqa: F401
from tests.app.test_tour import JETTY, PORCH, lose, sit
from tests.people import Launched, add, answer, called
from tests.plain.conftest import typing  # noqa: F401
from tests.positions import position, record_of
from tests.storage.records import finished
from tests.ui.driver import using
from tests.ui.test_screens import cut_off

FOX = Player("", "casual")


@pytest.fixture
def program():
    save_settings(name="Aino")
    return Launched()


def do(program, *answers):
    answer(People(program), *answers)


def owner(record):
    return roster().of(record.players[0]).name


def test_the_deal_of_the_day_is_each_persons_own():
    aino = add("Aino")
    eero = add("Eero")
    hers, autosave = open_daily(date.today(), aino)
    autosave.save(hers)
    assert daily_status(date.today(), eero).note() == ""
    his, autosave = open_daily(date.today(), eero)
    assert (owner(his), his.practice) == ("Eero", False)
    autosave.save(replace(his, game=his.game.resign(0)))
    assert daily_status(date.today(), aino).note() == "unfinished"
    assert open_daily(date.today(), aino)[0].game_id == hers.game_id


def test_the_tour_the_level_and_continue_are_each_persons_own(program):
    lose(*sit(PORCH), 1, 1)
    Autosave().save(rated_game([Player("Aino"), FOX]))
    program.change_settings(opponent="master")
    do(program, "Add", "Eero")
    assert (Menu(program).suggested.goal, program.settings.opponent) == ("tour", "casual")
    assert Tour(called("Eero")).passed == 0
    do(program, "Aino")
    assert (Menu(program).suggested.goal, program.settings.opponent) == ("continue", "master")
    assert Tour(called("Aino")).passed == 1


def test_each_person_gets_back_the_language_that_they_played_in():
    program = Launched()
    program.change_settings(language="fi")
    welcome = Welcome(program)
    welcome.name = "Aino"
    welcome.let_in(learns=None)
    program.change_settings(language="en")  # Emma cannot read the menu otherwise.
    Menu(program).choose(ENTRIES["9"])
    do(program, "Add", "Emma")
    do(program, "Aino")
    assert (current_language(), load_settings()[0].language) == ("fi", "fi")
    do(program, "Emma")
    assert current_language() == "en"


@pytest.mark.parametrize("way", ["by playing", "in the settings"])
def test_a_person_can_take_another_language(program, way):
    do(program, "Add", "Emma")
    do(program, "Aino")
    if way == "by playing":
        program.change_settings(language="fi")
        Menu(program).choose(ENTRIES["2"])
    else:
        SettingsForm(program, full_screen=True).change("language", "fi")
    do(program, "Emma")
    do(program, "Aino")
    assert current_language() == "fi"


async def test_the_menu_is_in_the_language_of_the_person_switched_to():
    change_person(add("Aino"), language="fi")
    add("Emma")
    async with using(name="Emma") as person:
        await person.press("9", "1")
        await person.wait_for("9 vaihtaa")
        await person.press("9", "2")
        await person.wait_for("9 switches")


def test_resume_names_whose_game_is_waiting_and_a_guests_game_is_anybodys(program, capsys):
    Autosave().save(new_game([Player("Aino"), FOX]))
    save_settings(name="Eero")
    assert main(["resume", "--plain"]) == 1
    assert "You have no unfinished game, but Aino has." in capsys.readouterr().err
    Autosave().save(new_game([Player("Visitor"), FOX]))
    assert owner(read_record(latest_unfinished(called("Eero"))[0])) == "Visitor"


def test_a_mistake_is_a_puzzle_only_for_whoever_made_it():
    game = position("3D QS / KD 2C", "lead 3D", "beat 3D:KD", "lead 2C")
    keep_game(record_of(game, "human:Aino", "human:Eero"))
    found = {name: list(own_puzzles(called(name))) for name in ("Aino", "Eero", "Mummo")}
    assert [name for name in found if found[name]] == ["Aino"]


def test_the_games_searched_for_puzzles_go_by_when_they_were_played_and_count_once():
    older = keep_game(finished(started=datetime(2026, 1, 1), game_id=new_game_id()))
    newer = keep_game(finished(started=datetime(2026, 2, 1), game_id=new_game_id()))
    older.with_name("9999-copy.json").write_bytes(older.read_bytes())
    newer.rename(newer.with_name("restored.json"))
    assert [game.started[:7] for game in latest_games(called("Aino"))] == ["2026-02", "2026-01"]


def test_a_puzzle_names_its_solver(program):
    sitting = solve(puzzles())
    sitting.adapt(Manner("keys"), program)
    assert sitting.scene.position.labels[0].name == "Aino"


def test_a_name_written_by_hand_switches_and_a_level_written_by_hand_is_kept(program):
    mark_solved(called("Aino"), "one")
    save_settings(opponent="master")
    assert Launched().settings.opponent == "master"
    save_settings(name="Eero")
    assert (Launched().settings.opponent, read_solved(called("Eero")).ids) == ("casual", set())
    save_settings(name="aino")
    assert (Launched().settings.opponent, read_solved(called("aino")).ids) == ("master", {"one"})
    assert [person.name for person in roster().people] == ["Aino", "Eero"]


def test_old_games_stay_with_a_renamed_person_when_a_new_one_takes_the_name(program):
    old = keep_game(finished())
    written = old.read_bytes()
    do(program, "Edit", "Rename", "Anna")
    do(program, "Add", "Aino")
    assert (owner(read_record(old)), owner(new_game([Player("Aino"), FOX]))) == ("Anna", "Aino")
    assert old.read_bytes() == written


def test_a_ticket_stays_its_owners_through_a_rename(program):
    file = new_ticket(Ticket("host/invitation", "Aino"))
    file.save()
    file.release()
    do(program, "Edit", "Rename", "Anna")
    do(program, "Add", "Aino")
    assert held_ticket("invitation", "Aino") is None
    assert held_ticket("invitation", "Anna").ticket.token == file.ticket.token


@pytest.mark.parametrize(
    ("name", "joined_last", "is_offered"),
    [("", "Aino", False), ("", "[b]Bo", True), ("Aino", "Bo", False), ("Aino", "Aino", False)],
)
async def test_join_is_filled_in_with_nobody_elses_name(name, joined_last, is_offered):
    add("Aino")
    file = new_ticket(Ticket("host/invitation", joined_last))
    file.save()
    file.release()
    async with using(name=name) as person:
        await person.press("j")
        assert "host/invitation" in person.text
        assert person.read("#name").strip() == (name or "Player")
        assert (f"Return as {joined_last}" in person.text) == is_offered


def test_a_rename_that_was_cut_short_or_made_elsewhere_is_followed_at_launch(program):
    change_person(called("Aino"), name="Anna")
    assert Launched().settings.name == load_settings()[0].name == "Anna"
    assert [person.name for person in roster().people] == ["Anna"]


@pytest.mark.parametrize("old_name", ["Aino", ""])
@pytest.mark.parametrize("name_is_taken_again", [False, True])
def test_another_open_window_follows_a_rename(old_name, name_is_taken_again):
    save_settings(name=old_name)
    window = Launched()
    menu = Menu(window)
    renaming = Launched()
    do(renaming, "Edit", "Rename", "Anna")
    if name_is_taken_again:
        do(renaming, "Add", old_name or "Player")
    everyone = [person.id for person in roster().people]

    record, _autosave = menu.choose(ENTRIES["2"])
    menu.turn_level(1)
    assert (owner(record), called("Anna").level) == ("Anna", window.settings.opponent)
    menu.choose(ENTRIES["m"])
    assert owner(CustomTable(window).start(rated=False)) == "Anna"
    assert [person.id for person in roster().people] == everyone


def test_another_open_window_does_not_follow_a_switch(program):
    do(Launched(), "Add", "Eero")
    assert Menu(program).person_name == "Aino"


def test_a_game_goes_on_under_the_new_name_and_portrait(program):
    Autosave().save(new_game([Player("Aino"), FOX]))
    do(program, "Edit", "Rename", "Anna", "Edit", "Choose a portrait", "Plaits")
    sitting = sit_down(*continue_game(latest_unfinished(called("Anna"))[0]))
    label = sitting.scene.position.labels[0]
    assert (label.name, PORTRAITS[label.portrait]) == ("Anna", "Plaits")


@pytest.mark.parametrize(("name", "told"), [("eero", "already a person"), ("Bo", "has games here")])
def test_a_rename_never_takes_over_anothers_games(program, name, told):
    add("Eero")
    keep_game(finished(players=(Player("Bo"), FOX)))
    with pytest.raises(Refusal, match=told):
        do(program, "Edit", "Rename", name)
    do(program, "Edit", "Rename", "AINO")
    assert program.settings.name == "AINO"


def test_back_goes_up_one_list_at_a_time(program):
    page = People(program)
    answer(page, "Edit", "Choose a portrait", "Back")
    assert page.step.heading == "Aino"
    answer(page, "Back", "Add")
    page.back()
    assert (page.step.heading, page.done) == ("Who is playing?", False)
    page.back()
    assert page.done


def test_a_merge_says_what_it_does_and_can_be_undone(program):
    mark_solved(add("Eero"), "his")
    his = read_record(keep_game(finished(players=(Player("Eero"), FOX))))
    page = People(program)
    answer(page, "Edit", "Merge", "Eero")
    assert page.step.heading.startswith("Merge Eero into Aino? Their 1 game and their progress")
    answer(page, "No")
    assert owner(his) == "Eero"
    answer(page, "Merge", "Eero", "Yes")
    mark_solved(called("Aino"), "hers")
    assert (owner(his), read_solved(called("Aino")).ids) == ("Aino", {"his", "hers"})
    answer(page, "Edit", "Undo", "Eero")
    assert (owner(his), read_solved(called("Eero")).ids) == ("Eero", {"his"})
    assert read_solved(called("Aino")).ids == {"hers"}


def test_people_who_were_merged_in_opposite_directions_are_one_and_can_be_parted(program):
    eero = add("Eero")
    change_person(eero, merged_into=called("Aino").id)
    change_person(roster().with_id(eero.id), merged_into=eero.id)
    [one] = roster().people
    [other] = roster().merged_into(one)
    do(Launched(), "Edit", "Undo", other.name)
    assert [person.name for person in roster().people] == ["Aino", "Eero"]


def test_namesakes_from_two_computers_are_told_apart(program):
    change_person(add("Eero"), name="Aino")
    _settings, notices = prepare(program.settings)
    assert notices == ["Two people were called Aino. One of them is now Aino 2."]
    assert [person.name for person in roster().people] == ["Aino", "Aino 2"]


def test_starting_afresh_and_hiding_lose_no_game_and_an_old_evening_skips_no_stop(program):
    lose(*sit(PORCH), 1, 1)
    left_over = sit(JETTY)
    lose(*sit(PORCH, "Eero"), 1, 1)
    games = stored_games()
    do(program, "Edit", "Start the tour", "Yes", "Edit", "Hide", "Eero")
    assert (stored_games(), [each.name for each in people_to_pick()]) == (games, ["Aino"])
    lose(*left_over, 1, 1)
    assert Tour(called("Aino")).passed == 0
    lose(*sit(PORCH), 1, 1)
    do(program, "Edit", "Hide", "Eero")
    assert [Tour(person).passed for person in people_to_pick()] == [1, 1]


def test_a_family_and_its_guest_all_look_different():
    assert {f"person-{number}" for number in range(len(PORTRAITS))} <= pictures().keys()
    family = [add(name).player for name in "ABCDE"]
    assert len({label.portrait for label in labels_with_portraits([Player("Guest"), *family])}) == 6


def test_a_typed_name_is_picked_next_time_and_nobody_sits_twice(program):
    form = TwoNames("Aino")
    form.change("second", "aino")
    with pytest.raises(Refusal, match="two seats"):
        form.start()
    form.change("second", "Eero")
    form.start()
    assert [player.name for player in TwoNames("Eero").start().players] == ["Eero", "Aino"]


def test_the_remembered_table_follows_a_rename_and_a_switch(program):
    CustomTable(program).start(rated=False)
    do(program, "Edit", "Rename", "Anna")
    assert owner(CustomTable(program).start(rated=False)) == "Anna"
    do(program, "Add", "Eero")
    assert owner(CustomTable(program).start(rated=False)) == "Eero"


async def test_switching_takes_two_presses_and_people_are_picked_for_a_table(visit):  # noqa: F811
    save_settings(name="Aino")
    add("Aino")
    async with visit() as visitor:
        for key in "9a":
            await visitor.choose(key)
        await visitor.reply("Eero")
        await visitor.notice("Shall we go through the rules first?")
        await visitor.choose("n")
        await visitor.notice("Eero")
        assert load_settings()[0].name == "Eero"
        for key in "91":
            await visitor.choose(key)
        await visitor.notice("Aino")
        await visitor.choose("m")
        await visitor.pick("Seat 2", "Eero")
        await visitor.start()
    assert read_record(stored_games()[0]).players[:2] == (Player("Aino"), Player("Eero"))


async def test_a_second_person_is_offered_the_tutorial_too(visit):  # noqa: F811
    save_settings(name="Aino", opponent="master")
    change_person(add("Aino"), level="master")
    async with visit() as visitor:
        for key in "9a":
            await visitor.choose(key)
        await visitor.reply("Eero")
        await visitor.notice("Shall we go through the rules first?")
        await visitor.choose("y")
        await visitor.notice(COURSES[0].lessons[0].title)
        assert (load_settings()[0].name, load_settings()[0].opponent) == ("Eero", "beginner")
        for_aino = changes_to_play_as(called("Aino"), load_settings()[0])
        assert for_aino["opponent"] == "master"


def test_in_plain_mode_two_people_are_picked_by_number(typing):  # noqa: F811
    save_settings(name="Aino", offer_tutorial=False)
    said = typing(["--lang", "fi"], "9|a|aino|Bo|e|9|e|t|ei|0|0|1|1|2")
    assert "Täällä on jo Aino." in said
    assert read_record(stored_games()[0]).players == (Player("Aino"), Player("Bo"))


async def test_the_page_works_by_clicks_alone():
    add("Aino")
    add("Eero")
    async with using(name="Aino") as person:
        await person.click("9 switches")
        for text in ("Edit: Aino", "Merge someone", "Eero"):
            await person.click(text)
        await person.wait_for("Their 0 games")
        await person.click("Yes")
        await person.wait_for("Eero is merged into Aino.")


@pytest.mark.parametrize("language", ["en", "fi"])
async def test_every_step_fits_the_smallest_screen_with_the_longest_names(language):
    add("W" * 24)
    add("[b]" + "Ä" * 21)
    async with using(name="W" * 24, language=language) as person:
        for key in ("9", "e", "p", "0", "m", "1"):
            assert not cut_off(person)
            await person.press(key)
        await person.wait_for("?")
        assert not cut_off(person)
