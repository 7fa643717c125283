"""Commands that meet a damaged file, a rated game or long work."""

import io
import json
import subprocess
import sys
from itertools import count

import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.storage.games import Autosave, continue_game, stored_games
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import write_record
from mustamaija_tui.table.dealing import new_game, rated_game
from mustamaija_tui.table.table import Table
from tests.positions import position, record_of
from tests.terminal import MUSTAMAIJA, Terminal

PLAYERS = [Player(""), Player("", "casual")]
ELSEWHERE = "This rated game is open in another window"


def in_another_window(*words):
    command = [sys.executable, "-m", "mustamaija_tui", *words, "--plain", "--speed", "slow"]
    return subprocess.run(command, input="", capture_output=True, text=True, check=False)


def open_table(record, autosave=None):
    table = Table(record, [autosave or Autosave()])
    table.open()
    return table


@pytest.mark.parametrize("words", [["--plain"], ["tour", "--plain"]])
def test_damaged_progress_is_named_at_launch(words, home, capsys, monkeypatch):
    home.mkdir()
    (home / "progress.json").write_text('{"format": 1, "sol')
    monkeypatch.setattr(sys, "stdin", None)
    assert main(words) == 0
    assert "progress.json is damaged" in capsys.readouterr().err


@pytest.mark.parametrize("words", [["resume"], ["play", "--rated"]])
def test_a_rated_game_is_open_in_one_place_from_the_deal_until_its_table_is_left(words):
    table = open_table(rated_game(PLAYERS))
    refused = in_another_window(*words)
    assert refused.returncode == 1
    assert ELSEWHERE in refused.stderr
    assert stored_games() == [table.savers[0].path]
    table.close()
    assert in_another_window(*words).returncode == 0


def test_the_lock_follows_a_rated_match_and_leaves_no_file(home):
    table = open_table(rated_game(PLAYERS, target=2))
    for request in ("resign", "again"):
        table.grant(request, [0])
        assert ELSEWHERE in in_another_window("resume").stderr
    table.grant("resign", [0])
    assert not list((home / "locks").iterdir())


def test_a_copy_of_an_open_rated_game_is_locked_too():
    table = open_table(rated_game(PLAYERS))
    path = table.savers[0].path
    path.with_name("99999999-copy.json").write_bytes(path.read_bytes())
    assert ELSEWHERE in in_another_window("resume").stderr


def test_a_rated_game_stays_locked_as_one_table_replaces_another():
    old = open_table(rated_game(PLAYERS))
    new = open_table(*continue_game(old.savers[0].path))
    old.close()
    assert ELSEWHERE in in_another_window("resume").stderr
    new.close()
    assert in_another_window("resume").returncode == 0


def test_a_practice_game_opens_in_two_places():
    table = open_table(new_game(PLAYERS))
    assert in_another_window("resume").returncode == 0
    table.close()


def test_an_unfinished_rated_game_is_not_in_its_record_file(tmp_path):
    path = tmp_path / "game.json"
    assert in_another_window("play", "--rated", "--record", path).returncode == 0
    assert not path.exists()


def test_a_bad_record_path_is_refused_before_a_rated_deal(tmp_path, capsys):
    assert main(["play", "--rated", "--plain", "--record", str(tmp_path)]) == 1
    assert "Cannot keep a record" in capsys.readouterr().err
    assert stored_games() == []


@pytest.fixture
def passes(tmp_path, monkeypatch):
    """A record whose review takes a second a move, by the clock that progress goes by."""
    monkeypatch.setattr("mustamaija_tui.plain.progress.monotonic", count().__next__)
    path = tmp_path / "game.json"
    write_record(path, record_of(position("2C QS / 3D", rules="duel").play_all([Lead()] * 12)))
    return str(path)


def test_a_long_review_tells_its_progress_without_a_terminal(passes, capsys):
    assert main(["review", passes, "--json"]) == 0
    out, err = capsys.readouterr()
    assert len(json.loads(out)["moves"]) == 12
    assert err == "".join(f"Reviewing the moves: {n} of 12\n" for n in (1, 6, 11))


def test_a_long_summary_tells_its_progress_in_plain_mode(passes, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("summary\n"))
    assert main(["replay", passes, "--plain"]) == 0
    assert "Reviewing the moves: 11 of 12" in capsys.readouterr().err


def test_the_menu_loads_no_file_lock():
    launch = (
        "import sys, mustamaija_tui.ui.app, mustamaija_tui.app.launch as launch\n"
        "launch.prepare(launch.Settings(name='Aino'))\n"
        "sys.exit('filelock' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", launch], check=False).returncode == 0


@pytest.mark.parametrize("words", [[], ["tour"]])
@pytest.mark.parametrize(
    ("name", "told"), [("progress.json", "recovered"), ("settings.toml", "skipped")]
)
def test_a_damaged_file_is_named_on_the_first_screen(words, name, told, home):
    (home / "games").mkdir(parents=True)
    (home / name).write_text("{")
    with Terminal([*MUSTAMAIJA, *words]) as terminal:
        terminal.wait_for(told)
