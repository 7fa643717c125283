"""The same bytes on every Python. From 3.15 on its UTF-8 mode is the default, as it is here."""

import io
import os
import shutil
import subprocess
import sys

import pytest

from mustamaija_tui.storage.record_file import write_record
from mustamaija_tui.text.encoding import fit_streams_to_locale
from tests.platforms import posix_only
from tests.positions import position, record_of

pytestmark = posix_only
if sys.platform != "win32":
    from tests.terminal import MUSTAMAIJA, Terminal


def printed(*arguments, typed=b"", **env):
    done = subprocess.run(
        [*MUSTAMAIJA, *arguments], input=typed, env=os.environ | env, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(("chosen", "crown"), [({"LC_CTYPE": "C.UTF-8"}, "♛"), ({}, "M")])
def test_lang_c_means_ascii_unless_the_characters_were_chosen_apart(chosen, crown, monkeypatch):
    monkeypatch.delenv("LC_CTYPE", raising=False)
    with Terminal(MUSTAMAIJA, env={"LANG": "C"} | chosen) as terminal:
        terminal.wait_for("Mustamaija")
        assert terminal.text.startswith(f" {crown} Mustamaija")


def test_a_latin_1_locale_is_spoken_to_and_understood_in_latin_1(tmp_path):
    build = ["localedef", "-i", "fi_FI", "-f", "ISO-8859-1", tmp_path / "fi_FI"]
    if not shutil.which("localedef") or subprocess.run(build, capture_output=True).returncode:
        pytest.skip("needs localedef and the sources of the locales")
    play = "play", "--plain", "--players", "human:Äijä".encode("latin-1"), "human"
    env = {"LOCPATH": tmp_path, "LC_ALL": "fi_FI", "PYTHONUTF8": "1"}
    said = printed(*play, typed="\npöytä\n".encode("latin-1"), **env).decode("latin-1")
    assert "Äijä" in said
    assert "Näkemiin" in said
    assert "En ymm" not in said


def test_suits_become_letters_where_the_output_has_no_signs_for_them(tmp_path):
    write_record(tmp_path / "game.json", record_of(position("4C / QS")))
    assert b"lead C4" in printed("hint", tmp_path / "game.json", PYTHONIOENCODING="cp1252")


def test_windows_reads_a_pipe_as_the_utf_8_that_it_writes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("käsi".encode()), "cp1252"))
    fit_streams_to_locale()
    assert sys.stdin.read() == "käsi"
