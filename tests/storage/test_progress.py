"""A person's progress: its file, damage to it, and the shared progress of earlier releases."""

import json
import shutil
from datetime import date, timedelta

import pytest

from mustamaija_tui.app.launch import prepare
from mustamaija_tui.app.tour import Tour, stops
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.people import change_person, roster
from mustamaija_tui.storage.person_file import people_folder
from mustamaija_tui.storage.progress import mark_solved, read_solved
from mustamaija_tui.storage.settings import Settings, load_settings
from tests.app.test_tour import JETTY, PORCH, lose, sit
from tests.people import add, called, move_todays_progress_to
from tests.storage.records import SAMPLES, failing

IDS = {"C-2C3C-QS", "lesson-trumps", "tour-porch"}
YESTERDAY = date.today() - timedelta(days=1)


def launch(name="Aino"):
    """What a launch with this name in the settings tells the player."""
    _settings, notices = prepare(Settings(name=name))
    return " ".join(notices)


def only_file():
    [path] = people_folder().glob("*.json")
    return path


def test_the_sample_opens_and_keeps_the_fields_of_a_later_release():
    fields = json.loads((SAMPLES / "person-1.json").read_bytes())
    people_folder().mkdir(parents=True)
    (people_folder() / "any name.json").write_text(json.dumps(fields | {"hat": "red"}))
    person = called("Äijä")
    assert (person.portrait, person.level, Tour(person).passed) == (6, "skilled", 1)
    assert read_solved(person).due == {"H-9C-QS"}
    mark_solved(person, "easy-3")
    assert read_solved(person).done >= {"lesson-trumps", "easy-3"}
    assert json.loads(only_file().read_bytes())["hat"] == "red"


def test_a_failed_exercise_comes_back_until_it_is_solved_on_a_later_day():
    def done_and_due():
        solved = read_solved(called())
        return solved.done, solved.due

    mark_solved(called(), "one", failed=True)
    mark_solved(called(), "one")
    assert done_and_due() == ({"one"}, set())
    move_todays_progress_to(YESTERDAY - timedelta(days=1))
    assert done_and_due() == (set(), {"one"})
    mark_solved(called(), "one")
    move_todays_progress_to(YESTERDAY)
    assert done_and_due() == ({"one"}, set())


def test_a_sync_tools_conflict_copy_is_read_as_one_person_with_the_progress_of_both():
    aino = add("Aino")
    before = only_file().read_bytes()
    mark_solved(aino, "there")
    change_person(aino, name="Anna")
    conflict = only_file().read_bytes()
    only_file().write_bytes(before)
    mark_solved(aino, "here")
    (people_folder() / "copy (conflict 2027-01-01).json").write_bytes(conflict)
    assert [person.name for person in roster().people] == ["Anna"]
    assert read_solved(aino).done == {"here", "there"}
    assert launch("Anna") == ""
    assert only_file()


def test_wherever_the_file_is_cut_the_person_their_whole_entries_and_the_bytes_are_kept(
    monkeypatch,
):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    assert launch() == ""
    aino = called("Aino")
    for id in IDS:
        mark_solved(aino, id)
    whole = only_file().read_bytes().rstrip()
    for length in range(0, len(whole), 5):
        left = whole[:length]
        file = only_file()
        file.write_bytes(left)
        assert str(file) in launch()
        assert (people_folder() / "damaged" / file.name).read_bytes() == left
        assert (called("Aino").id, launch()) == (aino.id, "")
        assert read_solved(aino).ids == {id for id in IDS if f'{id} {date.today()}"' in str(left)}


@pytest.mark.parametrize("damage", [b"\0" * 50, b"\xc3\xa4\xff", b"[" * 5000, b'{"format": 1}'])
def test_the_name_and_the_tour_are_recovered_from_the_history(damage):
    lose(*sit(PORCH), 1, 1)
    lose(*sit(JETTY), 0, 0)
    only_file().write_bytes(damage)
    assert "was damaged" in launch("Eero")
    assert (Tour(called("Aino")).passed, Tour(called("Eero")).passed) == (1, 0)


@pytest.mark.parametrize("name", ["progress.json", "people/0123456789abcdef-1.json"])
@pytest.mark.parametrize("text", ['{"format": 2, "done": []}', '{"format": 2, "done": ["a", '])
def test_a_file_from_a_newer_release_is_named_and_left_untouched(home, name, text):
    file = home / name
    file.parent.mkdir(parents=True)
    file.write_text(text)
    told = launch()
    assert str(file) in told
    assert "newer" in told
    mark_solved(called("Aino"), "lesson-trumps")
    assert file.read_text() == text


def test_on_a_full_disk_a_damaged_file_stays_and_what_is_left_of_it_is_read(monkeypatch):
    mark_solved(called("Aino"), "lesson-trumps")
    only_file().write_bytes(only_file().read_bytes()[:-5])
    monkeypatch.setattr("os.fsync", failing())
    assert "the disk is full" in launch()
    assert read_solved(called("Aino")).ids == {"lesson-trumps"}


def test_the_sample_of_shared_progress_goes_to_the_person_in_the_settings_and_no_later_one(home):
    home.mkdir()
    shutil.copy(SAMPLES / "progress-1.json", home / "progress.json")
    assert (launch("Aino"), launch("Eero")) == ("", "")
    assert read_solved(called("Aino")).done == {"easy-1", "hard-2"}
    assert not read_solved(called("Eero")).done


def test_damaged_shared_progress_is_recovered_with_the_history_and_named_once(home):
    shutil.copytree(SAMPLES / "third-release", home)
    (home / "progress.json").write_text('{"format": 1, "solved": ["lesson-trumps", "tou')
    assert "progress.json is damaged" in launch()
    assert read_solved(called("Aino")).ids == {"lesson-trumps", "tour-porch"}
    assert launch() == ""


@pytest.mark.parametrize("name", ["Aino", "Eero"])
def test_in_a_folder_that_two_names_shared_nobody_is_set_back(home, name):
    shutil.copytree(SAMPLES / "third-release", home)
    shared = json.loads((home / "progress.json").read_bytes())
    settings, notices = prepare(load_settings()[0])
    assert (settings.name, settings.opponent, notices) == ("Eero", "learner", [])
    assert [person.name for person in roster().people] == ["Aino", "Eero"]
    solved = read_solved(called(name))
    assert solved.ids == set(shared["solved"])
    assert solved.failed == {"C-2D7SQS-7C5DKD": date(2027, 1, 1)}
    assert (Tour(called(name)).current, len(stored_games())) == (JETTY, 6)


def test_an_evening_that_the_last_release_left_half_played_goes_on_for_its_player(home):
    shutil.copytree(SAMPLES / "third-release", home)
    launch("Eero")
    assert not JETTY.unfinished(called("Aino"))
    sitting, table = sit(JETTY, "Eero")
    assert (table.record.score.losses, bool(table.game.moves)) == ((0, 0, 0, 1), True)
    lose(sitting, table, 3)
    assert (Tour(called("Eero")).current, Tour(called("Aino")).current) == (stops()[2], JETTY)


def test_two_computers_that_upgrade_the_same_folder_get_the_same_people(tmp_path, monkeypatch):
    ids = []
    for name in ("Aino", "Eero"):
        shutil.copytree(SAMPLES / "third-release", tmp_path / name)
        monkeypatch.setenv("MUSTAMAIJA_HOME", str(tmp_path / name))
        launch(name)
        ids.append([person.id for person in roster().people])
    assert ids[0] == ids[1]
