import errno
import json
import shutil

import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.coach.overview import overview
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import write_record
from mustamaija_tui.storage.stats import Row
from tests.positions import position, record_of
from tests.storage.records import SAMPLES, failing, finished, rated, unfinished


def keep_results(results):
    return [keep_game(rated(loser=int(result == "+"))) for result in results]


def files_read():
    calls = []
    overview(lambda done, total: calls.append((done, total)))
    return calls


def test_losses_streaks_and_form():
    keep_results("-+++-+--")
    keep_game(unfinished())
    found = overview()
    recent = (False, True, True, True, False, True, False, False)
    assert (found.games, found.rows) == (8, (Row("Aino", "casual", 2, False, 8, 4, -2, 3, recent),))


def test_form_is_the_last_thirty_games():
    keep_results("-" + "+" * 30)
    [row] = overview().rows
    assert (row.recent, row.streak) == ((True,) * 30, 30)


def test_rows_split_by_name_level_table_size_and_help():
    for mark in ("undo_used", "hints_used", "practice"):
        keep_game(finished(**{mark: True}))
    keep_game(finished())
    keep_game(finished(players=(Player("Aino"), Player("Bo"))))
    keep_game(finished(players=(Player("M", "master"), Player("B", "beginner"), Player("Aino"))))
    keep_game(finished(players=(Player("M", "master"), Player("B", "beginner"))))
    found = overview()
    assert found.games == 7
    assert [(r.name, r.opponent, r.seats, r.assisted, r.games, r.losses) for r in found.rows] == [
        ("Aino", "human", 2, False, 1, 0),
        ("Aino", "casual", 2, False, 1, 0),
        ("Aino", "master", 3, False, 1, 1),
        ("Aino", "casual", 2, True, 3, 0),
        ("Bo", "human", 2, False, 1, 1),
    ]


def test_only_new_and_changed_files_are_read_again():
    first, second, _ = keep_results("+++")
    assert files_read() == [(1, 3), (2, 3), (3, 3)]
    assert files_read() == []
    write_record(first, rated(loser=0))
    second.unlink()
    assert files_read() == [(2, 2)]
    assert overview().rows[0].recent == (False, True)


@pytest.mark.parametrize("junk", [b"", b"\xc1junk", b"\x81\xa1a\x01"])
def test_a_damaged_cache_changes_nothing(junk):
    keep_results("+-")
    before = overview()
    [cache] = cache_folder().iterdir()
    cache.write_bytes(junk)
    assert overview() == before


def test_the_moves_outrank_the_seal_of_an_old_record():
    [path] = keep_results("-")
    sealed = (SAMPLES / "history-1.json").read_bytes()
    assert b'"loser": 1' in sealed
    path.write_bytes(sealed.replace(b'"loser": 1', b'"loser": 0'))
    assert [row.recent for row in overview().rows] == [(True,)]


@pytest.mark.parametrize("command", ["stats", "resume"])
def test_a_folder_that_cannot_be_read_is_named(command, monkeypatch, capsys):
    monkeypatch.setattr("os.scandir", failing(errno.EACCES))
    assert main([command]) == 1
    complaint = capsys.readouterr().err
    assert "unfinished: permission denied." in complaint
    assert "no unfinished game" not in complaint


def test_the_command_prints_json_and_names_damaged_files(capsys):
    sample, damaged = keep_results("--")
    shutil.copy(SAMPLES / "history-1.json", sample)
    damaged.write_bytes(b"{")
    assert main(["stats", "--json"]) == 0
    output = capsys.readouterr()
    printed = json.loads(output.out)
    [message] = printed.pop("skipped")
    assert damaged.name in message
    assert message in output.err
    row = {"name": "Äijä", "opponent": "casual", "seats": 2, "assisted": True, "games": 1}
    row |= {"losses": 0, "streak": 1, "best_streak": 1, "recent": [True]}
    assert printed == {"games": 1, "rows": [row], "ratings": [], "evenings": []}


def test_the_command_prints_text_in_which_names_are_harmless(capsys):
    keep_results("+-++")
    keep_game(finished(players=(Player("\x1b[2J\udc80"), Player("Casual", "casual"))))
    assert main(["stats"]) == 0
    text = capsys.readouterr().out
    assert "Aino\n  Casual, table of 2: lost 1 of 4 games (25%)\n" in text
    assert "streak +2, best 2, escapes lately 3 of 4" in text
    assert "\x1b" not in text


def test_the_command_prints_ratings(capsys):
    keep_results("++-")  # These have only forced moves, and so no accuracy.
    well_played = position("2C QS / 9C", "lead QS", "take", "lead 2C")
    keep_game(record_of(well_played, "human:Aino", "casual"))
    assert main(["stats", "--json"]) == main(["stats"]) == 0
    printed, text = capsys.readouterr().out.split("\n", 1)
    [rated] = json.loads(printed)["ratings"]
    assert rated == {"name": "Aino", "rating": rated["rating"], "games": 3}
    assert f"  Rating {rated['rating']}, provisional after 3 games\n" in text
    assert "  Levels beaten: 1 of 9 (Casual)\n  Accuracy 100% in the last game\n" in text
