"""A progress file that is damaged, or from a newer release."""

from datetime import date

import pytest

from mustamaija_tui.app.tour import Tour, mend_progress
from mustamaija_tui.storage.progress import mark_solved, read_solved
from mustamaija_tui.text.errors import Refusal
from tests.app.test_tour import JETTY, PORCH, lose, sit
from tests.storage.records import failing

IDS = {"C-2C3C-QS", "lesson-trumps", "tour-porch"}


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "progress.json"


def test_a_sound_or_missing_file_is_left_alone(file):
    assert mend_progress() == ""
    mark_solved("lesson-trumps")
    assert mend_progress() == ""
    assert list(file.parent.glob("*.json")) == [file]


def test_wherever_the_file_is_cut_its_whole_ids_and_its_bytes_are_kept(file):
    for id in IDS:
        mark_solved(id)
    mark_solved("H-9C-QS", failed=True)
    whole = file.read_bytes().rstrip()
    copy = file.with_name("progress-damaged.json")
    for length in range(len(whole)):
        left = whole[:length]
        file.write_bytes(left)
        told = mend_progress()
        assert str(file) in told
        assert copy.name in told
        assert copy.read_bytes() == left
        solved = read_solved()
        assert solved.whole
        assert solved.ids == {id for id in IDS if f'"{id}"'.encode() in left}
        assert bool(solved.failed) == (f'"{date.today()}"'.encode() in left)
        copy.unlink()


@pytest.mark.parametrize("damage", [b"\0" * 50, b"\xc3\xa4\xff", b"[" * 5000, b'{"format": 1}'])
def test_the_tour_is_recovered_from_the_history(file, damage):
    lose(*sit(PORCH), 1, 1)
    lose(*sit(JETTY), 0, 0)
    file.write_bytes(damage)
    assert Tour().passed == 1
    assert mend_progress()
    assert read_solved().ids == {"tour-porch"}


def test_damage_in_mid_evening_is_told_and_the_pass_is_saved(file):
    sitting, table = sit(PORCH)
    heard = []
    table.listeners.append(heard.append)
    file.write_text('{"format": 1, "solved": ["lesson-trumps", "les')
    lose(sitting, table, 1, 1)
    assert "progress-damaged.json" in heard[-1].words()
    assert read_solved().ids == {"lesson-trumps", "tour-porch"}


def test_an_earlier_copy_is_not_replaced(file):
    for damage in ("first", "second"):
        file.write_text(damage)
        told = mend_progress()
    assert "progress-damaged-2.json" in told
    assert file.with_name("progress-damaged.json").read_text() == "first"


@pytest.mark.parametrize("text", ['{"format": 2, "done": []}', '{"format": 2, "done": ["a", '])
def test_a_file_from_a_newer_release_is_named_and_left_untouched(file, text):
    file.write_text(text)
    told = mend_progress()
    assert str(file) in told
    assert "newer" in told
    with pytest.raises(Refusal):
        mark_solved("lesson-trumps")
    assert list(file.parent.glob("*.json")) == [file]
    assert file.read_text() == text


def test_on_a_full_disk_the_file_is_named_and_what_is_left_of_it_is_read(file, monkeypatch):
    file.write_text('{"format": 1, "solved": ["lesson-trumps", "les')
    monkeypatch.setattr("os.fsync", failing())
    assert "the disk is full" in mend_progress()
    assert read_solved().ids == {"lesson-trumps"}
    assert list(file.parent.glob("*.json")) == [file]
