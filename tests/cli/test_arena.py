import json
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.storage.record_file import read_record
from tests.bots.games import python_command
from tests.platforms import posix_only


def arena(*arguments):
    return main(["arena", "--seed=3", "--jobs=1", *map(str, arguments)])


def test_json_and_records_tell_the_same_story(tmp_path, capsys):
    assert arena("casual", "beginner", "--games=5", "--records", tmp_path / "games", "--json") == 0
    output = capsys.readouterr()
    result = json.loads(output.out)
    records = [read_record(path) for path in (tmp_path / "games").iterdir()]
    losers = [record.players[record.game.state.loser].kind for record in records]
    assert (result["games"], result["unfinished"], len(records), output.err) == (5, 0, 5, "")
    for name, player in zip(["casual", "beginner"], result["players"], strict=True):
        assert (player["name"], player["losses"]) == (name, losers.count(name))
        assert player["ci95"][0] <= player["loss_rate"] == player["losses"] / 5 <= player["ci95"][1]
        assert player["seconds_per_move"] > 0


def test_the_table_names_the_players_and_the_seed(capsys):
    assert arena("casual", "beginner", "strong", "--games=3") == 0
    results, style = (part.splitlines() for part in capsys.readouterr().out.split("\n\n"))
    assert results[0] == "Games: 3. Unfinished: 0. Seed: 3."
    for rows in results[2:], style[3:]:
        assert [row.split()[0] for row in rows] == ["casual", "beginner", "strong"]


def test_the_style_figures_tell_a_hoarder_from_a_beginner(capsys):
    code = "import sys\nfor line in sys.stdin: print('take' if 'answer' in line else 'pass')"
    assert arena("exec:" + python_command("-uc", code), "beginner", "--games=2", "--json") == 0
    result = json.loads(capsys.readouterr().out)
    hoarder, beginner = result["players"]
    assert (hoarder["pass_rate"], beginner["pass_rate"]) == (1, 0)
    assert (beginner["largest_hand"], beginner["longest_taking_run"]) == (5, 0)
    assert hoarder["largest_hand"] > 40
    assert 10 < hoarder["longest_taking_run"] < result["median_moves"] / 2


@posix_only
@pytest.mark.parametrize(("jobs", "name"), [(1, "SIGTERM"), (2, "SIGTERM"), (2, "SIGHUP")])
def test_a_signal_ends_the_run_quietly_and_its_busy_bots_too(jobs, name):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; input(); socket.create_connection({server.getsockname()}).recv(1)"
        command = ["arena", "exec:" + python_command("-c", code), "casual", f"--jobs={jobs}"]
        with subprocess.Popen(
            [sys.executable, "-m", "mustamaija_tui", *command],
            stderr=subprocess.PIPE,
            start_new_session=True,
        ) as run:
            bots = [server.accept()[0] for _ in range(jobs)]
            os.killpg(run.pid, getattr(signal, name))
            assert (run.stderr.read(), run.wait()) == (b"", 128 + getattr(signal, name))
    for bot in bots:
        with bot:
            bot.settimeout(60)
            assert bot.recv(1) == b""


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failing_bot_stops_the_run(jobs, capsys):
    bot = python_command("-u", "-c", "while True: input(); print('nonsense')")
    assert arena(f"exec:{bot}", "casual", f"--jobs={jobs}", "--json") == 1
    output = capsys.readouterr()
    assert json.loads(output.out)["error"]["code"] == "bot_failed"
    assert '"nonsense" is not a move' in output.err
    commands = (" ".join(child.cmdline()) for child in psutil.Process().children(recursive=True))
    assert not [command for command in commands if "nonsense" in command or "spawn_main" in command]


def test_records_that_cannot_be_written(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert arena("casual", "casual", "--records", tmp_path / "file") == 1
    assert "a file is in the way" in capsys.readouterr().err
