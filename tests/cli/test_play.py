"""The commands that open the full screen, and their flags."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.games import keep_game, latest_unfinished, stored_games
from mustamaija_tui.storage.record_file import read_record, write_record
from mustamaija_tui.storage.settings_writer import save_settings
from tests.bots.games import python_command
from tests.net.tables import table_file
from tests.people import called
from tests.platforms import posix_only
from tests.positions import position, record_of

HANG = "import signal as s; s.signal(s.SIGHUP, s.SIG_IGN); s.pause()"
SEAT_0_LEADS = str(next(seed for seed in range(9) if Game.dealt(seed).start.leader == 0))


@pytest.fixture
def terminal():
    from tests.terminal import MUSTAMAIJA, Terminal

    return lambda *arguments, **options: Terminal([*MUSTAMAIJA, *map(str, arguments)], **options)


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "mustamaija_tui", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --players human", "mustamaija play: error: A game has 2 to 6 seats"),
        ("play --players human wizard", '"wizard" is not a seat'),
        ("play --players human exec:", '"exec:" is not a seat'),
        ("play --seed -1", '"-1" is not a whole number'),
        ("play --rated --seed 0", "A rated game has a fresh deal"),
        ("play --rated --from game.json", "A rated game has a fresh deal"),
        ("play --rules chess", "invalid choice: 'chess'"),
        ("arena human casual", "computer players only"),
        ("--speed warp", "invalid choice: 'warp'"),
        ("--bogus play", "unrecognized arguments: --bogus"),
        ("--bogus --lang fi", "mustamaija: virhe: "),
        ("play --lang fi --players human", "Pelissä on 2–6 paikkaa"),
    ],
)
def test_wrong_usage_names_the_cause(arguments, cause, capsys):
    with pytest.raises(SystemExit) as leaving:
        main(arguments.split())
    assert leaving.value.code == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --from {folder}/none.json", "no such file"),
        ("play --from {folder}/game.json --players human human human", "has 2 seats"),
        ("play --from {folder}/game.json --rules duel", "rules of its own"),
        ("play --plain --record {folder}", "Cannot keep a record"),
        ("play --plain --record {folder}/notes.txt", "replaces only game records"),
        ("", "needs a terminal. For pipes, use: mustamaija --plain"),
        ("resume", "no unfinished game"),
        ("play", "needs a terminal. For pipes, use: play --plain"),
        ("replay {folder}/game.json", "needs a terminal. For pipes, use: replay --plain"),
    ],
)
def test_bad_input_names_the_cause_and_starts_no_game(arguments, cause, tmp_path, capsys):
    write_record(tmp_path / "game.json", record_of(position("2C / QS")))
    (tmp_path / "notes.txt").write_text("precious")
    assert main([word.format(folder=tmp_path) for word in arguments.split()]) == 1
    assert cause in capsys.readouterr().err
    assert not stored_games()
    assert (tmp_path / "notes.txt").read_text() == "precious"


@pytest.mark.parametrize(
    "arguments",
    [
        "play --record {record}",
        "play --plain --record {record} --from {record} --rules duel",
        "resume",
        "host --port 0 --bind 127.0.0.1",
    ],
)
def test_a_refused_command_changes_nothing(arguments, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    write_record(tmp_path / "finished.json", record_of(position("2C / QS", "lead 2C")))
    keep_game(record_of(position("2C / QS")))
    before = files()
    assert main([word.format(record=tmp_path / "finished.json") for word in arguments.split()]) == 1
    assert files() == before


def test_a_command_loads_no_other_command_and_no_large_library_before_it_runs():
    command = [sys.executable, "-X", "importtime", "-m", "mustamaija_tui", "play", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split()[-1] for line in result.stderr.splitlines()}
    assert "mustamaija_tui.cli.play" in loaded and "mustamaija_tui.cli.host" not in loaded
    assert not loaded & {"textual", "rich", "websockets", "jinja2", "multiprocessing"}


def test_flags_may_be_shortened_and_stand_between_seats(capsys):
    assert main(["arena", "casual", "--games", "2", "beginner", "--jobs", "1", "--lan", "fi"]) == 0
    assert "Pelejä: 2" in capsys.readouterr().out


@posix_only
@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("stats --json >/dev/full", "the disk is full"),
        ("stats >&-", "Reading or writing failed"),
        ("replay nope --json", "no such file"),
    ],
)
def test_output_that_cannot_be_written_fails_in_one_line(line, complaint):
    reader, writer = os.pipe()
    os.close(reader)
    command = f"{shlex.quote(sys.executable)} -m mustamaija_tui {line}"
    result = subprocess.run(command, shell=True, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert result.returncode == 1
    (only_line,) = result.stderr.splitlines()
    assert complaint in only_line


def test_the_flag_outranks_the_saved_language_which_outranks_the_locale(monkeypatch, capsys):
    def speaks_finnish(*flags):
        main([*flags, "resume"])
        return "ei ole kesken" in capsys.readouterr().err

    monkeypatch.setenv("LANG", "fi_FI.UTF-8")
    assert speaks_finnish()
    save_settings(language="en")
    assert not speaks_finnish()
    assert speaks_finnish("--lang", "fi")


def test_a_command_in_a_record_is_never_run(tmp_path):
    witness, path = tmp_path / "ran", tmp_path / "game.json"
    write_record(path, record_of(position("2C 3C 5D / QS 4C 6D", "lead 2C")))
    record = json.loads(path.read_text())
    record["players"][1]["kind"] = "exec:" + python_command("-c", f"open(r'{witness}', 'w')")
    path.write_text(json.dumps(record))
    result = run("play", "--plain", "--from", path)
    assert "never starts a program" in result.stdout
    assert "The game is saved." in result.stdout
    assert not witness.exists()


def test_a_game_that_ended_elsewhere_is_not_counted_again(tmp_path):
    write_record(tmp_path / "game.json", record_of(position("2C / QS", "lead 2C")))
    assert "left with Maija" in run("play", "--plain", "--from", tmp_path / "game.json").stdout
    assert not stored_games()


@posix_only
def test_a_killed_game_resumes_and_quitting_leaves_the_terminal_clean(terminal, tmp_path):
    import termios

    record = tmp_path / "game.json"
    arguments = "--players", "human", "human", "--seed", SEAT_0_LEADS, "--record", record
    with terminal("play", *arguments) as first:
        first.wait_for("Player 1, it is your turn")
        first.send(" a")
        first.wait_for("You will lead")
        first.send("\r")
        first.wait_for("Player 2, it is your turn")
    assert len(read_record(record).game.moves) == 1
    with terminal("resume", "--lang", "fi") as second:
        second.wait_for("Pelaaja 2 vastaa")
        second.send("\x03")
        second.wait_for("Lopetetaanko kesken pelin?")
        second.send("k")
        assert second.wait_for_exit() == 0
        assert termios.tcgetattr(second.child_fd) == second.modes_before
        for mode in ("1049", "1000", "1006"):  # The second screen, and mouse reports.
            assert second.output.rindex(f"\x1b[?{mode}l") > second.output.rindex(f"\x1b[?{mode}h")
        assert second.output.rindex("\x1b[?25h") > second.output.rindex("\x1b[?25l")  # The cursor.


@posix_only
def test_typing_quit_in_one_burst_works_in_the_palette(terminal):
    with terminal("play") as table:
        table.wait_for("Trump")
        table.send("\x10quit\r")
        table.wait_for("Quit in the middle of the game?")
        table.send("y")
        assert table.wait_for_exit() == 0


@posix_only
def test_an_outside_bot_that_fails_stops_the_table_with_the_cause(terminal):
    bot = "exec:" + python_command("-c", "pass")
    with terminal("play", "--players", bot, "human", "--seed", SEAT_0_LEADS) as table:
        table.wait_for("answering.")  # One word, as the interpreter's path decides the line breaks.
        table.send("\x11")
        assert table.wait_for_exit() == 1
        left_on_the_terminal = table.output[table.output.rindex("\x1b[?1049l") :]
        assert "exited without answering." in left_on_the_terminal


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_plain_mode_and_its_busy_bot(terminal, name):
    import psutil

    bot, number = "exec:" + python_command("-c", HANG), getattr(signal, name)
    with terminal("play", "--plain", "--players", bot, "human", "--seed", SEAT_0_LEADS) as table:
        table.wait_until(psutil.Process(table.process.pid).children)
        (child,) = psutil.Process(table.process.pid).children()
        table.process.send_signal(number)
        assert table.wait_for_exit() == 128 + number
        assert not child.is_running()


def test_resume_points_to_a_game_that_was_being_hosted(capsys):
    file = table_file(game=position("2C / QS"))
    file.save(file.record)
    assert main(["resume"]) == 1
    assert "host --resume" in capsys.readouterr().err


@posix_only
def test_a_bot_that_is_still_thinking_does_not_outlive_the_app(terminal):
    import psutil

    bot = "exec:" + python_command("-c", HANG)
    with terminal("play", "--players", bot, "human", "--seed", SEAT_0_LEADS) as table:
        table.wait_until(psutil.Process(table.process.pid).children)
        (child,) = psutil.Process(table.process.pid).children()
        table.send("\x11\x11")
        assert table.wait_for_exit() == 0
        assert not child.is_running()


def test_a_rated_game_that_was_left_comes_before_another_and_stays_closed(capsys):
    save_settings(name="Aino")
    assert run("play", "--plain", "--rated", "--players", "human", "beginner").returncode == 0
    again = run("play", "--plain", "--rated", "--players", "human:AINO", "casual")
    assert "unfinished rated game comes first" in again.stderr
    [path] = stored_games()
    assert json.loads(path.read_bytes())["rated"] is True
    for command in ("hint", "review", "replay"):
        assert main([command, str(path), "--json"]) == 1
        assert json.loads(capsys.readouterr().out)["error"]["code"] == "rated_game"
    assert main(["play", "--plain", "--from", str(path)]) == 1


def test_a_match_that_was_left_between_games_is_resumed():
    computers = "--players", "beginner", "beginner", "--speed", "instant"
    run("play", "--plain", "--match", 2, *computers)
    assert sum(read_record(latest_unfinished(called())[0]).score.losses) == 1
    assert run("resume", "--plain", "--speed", "instant", typed="yes\n").returncode == 0
    assert sum(read_record(stored_games()[-2]).score.losses) == 2


def test_what_a_record_file_held_is_kept_and_the_player_is_told_where(tmp_path):
    friend = tmp_path / "friend.json"
    write_record(friend, record_of(position("2C QS / 3D 4D"), "human", "human"))
    friend.write_bytes(original := b"// From Bo\n" + friend.read_bytes())
    played = run("play", "--plain", "--from", friend, "--record", friend)
    assert (played.returncode, "friend-earlier.json" in played.stderr) == (0, True)
    assert "friend-earlier-2.json" in run("play", "--plain", "--record", friend).stderr
    assert (tmp_path / "friend-earlier.json").read_bytes() == original
