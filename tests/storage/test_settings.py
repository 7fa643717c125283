import os
import subprocess
import sys
from dataclasses import fields, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.engine.rules import PRESETS, Rules
from mustamaija_tui.storage.progress import mark_solved, read_solved
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import (
    Settings,
    TableSetup,
    load_settings,
    settings_path,
)
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.safe import printable
from mustamaija_tui.ui.keymap import Keymap
from tests.people import called
from tests.storage.records import SAMPLES, failing

SAMPLE = (SAMPLES / "settings-1.toml").read_text(encoding="utf-8")
CHOSEN = Settings(
    language="fi",
    speed="slow",
    theme="contrast",
    deck="four_colour",
    characters="ascii",
    hand_order="trumps_last",
    name="Äijä",
    opponent="strong",
    hints=False,
    card_memory=True,
    offer_tutorial=False,
    keys={"undo": "ctrl+z,f2"},
    last_table=TableSetup((Player("Äijä"), Player("", "master")), Rules(6, True, False), 3),
)


def put(content):
    content = content if isinstance(content, bytes) else content.encode()
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(content)
    return content


def changed(old, new):
    assert old in SAMPLE
    return SAMPLE.replace(old, new)


def every_field(settings):
    return {field.name: getattr(settings, field.name) for field in fields(settings)}


def test_no_file_means_the_defaults():
    assert load_settings() == (Settings(), None)


VARIANTS = {
    "as kept": SAMPLE,
    **{name: SAMPLE.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "CRLF": changed("\n", "\r\n"),
    "capitals": changed('speed = "slow"', 'Speed = "SLOW"').replace("false\nc", "False\nc"),
    "stray spaces": changed('"contrast"', '" contrast "').replace("deck =", "\tdeck\u00a0="),
    "no quotes": changed('"slow"', "slow").replace('name = "Äijä"\n', "name = Äijä\n"),
    "typographic quotes": changed('"slow"', "“slow”").replace('"master"', "”master”"),
    "colons": changed("speed =", "speed:").replace("hand_order =", "Hand order:"),
    "other words": changed('"fi"', '"Suomi"').replace("_colour", "-color").replace("true", "yes"),
    "a list of keys": changed('"ctrl+z,f2"', '["Ctrl+Z", " F2"]'),
    "other comments": changed("# Large", "; Large"),
    "code fence": f"```toml\n{SAMPLE}```\n",
    "a later release's setting": "sound = true\n" + SAMPLE,
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_settings_read_the_same_however_they_were_saved_and_can_be_changed(variant):
    put(VARIANTS[variant])
    assert load_settings() == (CHOSEN, None)
    save_settings(speed="fast", hand_order="rank")
    assert load_settings() == (replace(CHOSEN, speed="fast", hand_order="rank"), None)
    text = settings_path().read_text(encoding="utf-8")
    assert "# Large print suits me." in text
    assert "# no hurry" in text


def test_every_setting_can_be_saved_and_put_back():
    save_settings(**every_field(CHOSEN))
    assert load_settings() == (CHOSEN, None)
    assert "# instant, fast, normal, slow" in settings_path().read_text(encoding="utf-8")
    table = TableSetup((Player('"\x1b\n李'),) * 3, PRESETS["duel"])
    save_settings(last_table=table, name="Bo")
    assert load_settings() == (replace(CHOSEN, last_table=table, name="Bo"), None)
    save_settings(**every_field(Settings()))
    assert load_settings() == (Settings(), None)


FAULTS = {
    "Line 4 is not a setting": changed('speed = "slow"', "speed slow"),
    "Line 5 sets something a second time": changed("theme =", "speed ="),
    '"speed" is given twice': changed("theme =", "Speed ="),
    "Format 2 is from a newer": changed("format = 1", "format = 2"),
    'Did you mean "language"': changed("language", "lang"),
    'speed: Found "warp". Expected: instant / fast': changed('"slow"', '"warp"'),
    "keys.theme: This setting belongs above": changed("[keys]", '[keys]\ntheme = "light"'),
    "last_table.players: A game has 2 to 6": changed('{name = "", kind = "master"},', ""),
    "larger than the limit": SAMPLE + "\n" * 70_000,
    "longer than the limit": "a." * 2000 + "a = 1",
    "nesting is too deep": "a = " + "[\n" * 5000,
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_file_is_named_and_left_untouched(cause):
    content = put(FAULTS[cause])
    problem = load_settings()[1]
    assert "settings.toml: " in problem
    assert cause in problem
    with pytest.raises(Refusal, match="not saved"):
        save_settings(theme="light")
    assert settings_path().read_bytes() == content


def test_a_value_added_below_a_dotted_last_line_keeps_the_file_valid():
    put('keys.undo="f8"')
    save_settings(speed="fast", keys={"undo": "f8", "redo": "f9"})
    assert load_settings() == (Settings(speed="fast", keys={"undo": "f8", "redo": "f9"}), None)


def test_the_example_in_a_new_file_works():
    save_settings(name="Aino")
    put(settings_path().read_text(encoding="utf-8").replace("# undo", "undo"))
    keymap = Keymap(load_settings()[0].keys)
    assert (keymap.keys("undo"), keymap.problems) == (["ctrl+z", "f8"], [])


def test_one_bad_value_spares_the_others():
    put(changed('"slow"', "3"))
    assert load_settings()[0] == replace(CHOSEN, speed="normal")


def test_one_misspelt_name_spares_the_others():
    put(changed("language", "langauge"))
    assert load_settings()[0] == replace(CHOSEN, language=None)


def test_a_saved_table_never_names_a_program():
    save_settings(last_table=TableSetup((Player("A"), Player("B", "exec", "secret")), Rules()))
    assert "secret" not in settings_path().read_text(encoding="utf-8")


def test_a_full_disk_is_explained(monkeypatch):
    put(SAMPLE)
    monkeypatch.setattr(os, "fsync", failing())
    for save in (lambda: save_settings(speed="fast"), lambda: mark_solved(called(), "easy-1")):
        with pytest.raises(Refusal, match="the disk is full"):
            save()
    assert load_settings() == (CHOSEN, None)


@given(st.binary(), st.integers(0, len(SAMPLE)), st.integers(0, 5))
def test_any_bytes_give_settings_that_can_be_saved_or_a_clear_problem(junk, at, dropped):
    clean = SAMPLE.encode()
    for content in (junk, clean[:at] + junk[:2] + clean[at + dropped :]):
        put(content)
        settings, problem = load_settings()
        if problem:
            assert printable(problem, 10**4) == problem
        else:
            save_settings(speed="fast")
            assert load_settings() == (replace(settings, speed="fast"), None)


COPY = """
import sys
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.progress import mark_solved
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.storage.settings_writer import save_settings
setting = sys.argv[1]
for n in range(15):
    value = f"name {n}" if setting == "name" else {"undo": f"f{n}"}
    save_settings(**{setting: value})
    mark_solved(roster().called(""), f"{setting}-{n}")
    assert getattr(load_settings()[0], setting) == value
"""


def test_two_copies_at_once_lose_none_of_each_others_changes():
    copies = [subprocess.Popen([sys.executable, "-c", COPY, name]) for name in ("name", "keys")]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert load_settings() == (Settings(name="name 14", keys={"undo": "f14"}), None)
    assert len(read_solved(called()).done) == 30
