"""Each flag and setting that the manual gives a command, from the command line to its effect."""

import json
import signal

import pytest

from mustamaija_tui import __version__
from mustamaija_tui.cli import main
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.record import MOST_MOVES
from mustamaija_tui.storage.record_file import read_record, write_record
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.text.errors import refusal_text
from tests.platforms import posix_only
from tests.positions import position, record_of


def latest():
    return read_record(stored_games()[0])


@pytest.fixture
def saved(tmp_path):
    def save(game, *kinds):
        write_record(tmp_path / "game.json", record_of(game, *kinds))
        return str(tmp_path / "game.json")

    return save


@pytest.mark.parametrize(
    "command",
    ["play", "resume", "replay", "stats", "hint", "review", "levels", "arena", "host", "join"],
)
def test_every_command_has_help_in_both_languages(command, capsys):
    for language, usage in (("en", "usage"), ("fi", "käyttö")):
        with pytest.raises(SystemExit, match="0"):
            main([command, "--lang", language, "--help"])
        assert capsys.readouterr().out.startswith(f"{usage}: mustamaija {command}")


def test_the_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"mustamaija {__version__}\n"


@pytest.mark.parametrize(
    ("flags", "kinds", "rules", "target"),
    [
        ("", "human casual", "duel", None),
        ("--players human beginner human", "human beginner human", "traditional", None),
        ("--rules traditional --match 4", "human casual", "traditional", 4),
        ("--rules duel --players human human human", "human human human", "duel", None),
    ],
)
def test_play_deals_what_its_flags_say(typing, flags, kinds, rules, target):
    typing(["play", "--seed", 7, *flags.split()], "quit")
    record = latest()
    assert [player.kind for player in record.players] == kinds.split()
    assert record.game.after(0) == Game.dealt(7, len(record.players), PRESETS[rules])
    assert (record.deal, record.score.target) == (7, target)


def test_playing_on_from_a_file_keeps_its_cards_and_a_seed_repeats_the_computer(typing, saved):
    game, played = Game.dealt(1), []
    for _run in range(2):
        seats = "--players", "learner", "beginner"
        typing(["play", "--from", saved(game), "--seed", 5, *seats], "no")
        played.append(latest())
    assert played[0].game == played[1].game
    assert (played[0].game.start, played[0].game.over) == (game.start, True)
    assert (played[0].practice, played[0].players[1].kind) == (True, "beginner")


def test_the_record_file_gets_the_next_game_too(typing, saved, tmp_path):
    game, copy = position("2C / QS 3D"), tmp_path / "copy.json"
    typing(["play", "--from", saved(game, "human", "casual"), "--record", copy], "a0|yes|quit")
    assert read_record(copy).game == latest().game
    assert latest().game.start != game.start


def test_people_cannot_go_round_for_ever(typing, saved):
    game = position("2C QS / 3D", rules="duel").play_all([Lead()] * MOST_MOVES)
    assert refusal_text("too_long") in typing(["play", "--from", saved(game)], "pass")
    assert len(latest().game.moves) == MOST_MOVES


def test_the_arena_plays_by_the_rules_asked_for(tmp_path):
    flags = f"--games 1 --jobs 1 --rules traditional --records {tmp_path}"
    assert main(["arena", "beginner", "beginner", *flags.split()]) == 0
    assert read_record(tmp_path / "game-1.json").game.rules == PRESETS["traditional"]


def test_a_hint_repeats_with_its_seed_and_is_whose_the_flag_or_the_setting_says(saved, capsys):
    def hint(*flags):
        assert main(["hint", path, "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    stock = "2S 3S 4S 5S 6S 7S 8S 9S 2D 3D 4D 5D 6D 7D 8D 9D 3H 4H 5H 6H 7H 8H"
    hands = "KC QC 10D 10S JS / 9C 3C QS JD AD"
    path = saved(position(hands, "lead 9C", leader=1, stock=stock, turned="9H", rules="duel"))
    assert hint("--seed", "3") == hint("--seed", "3")
    assert hint("--level", "casual")["move"] == "beat 9C:QC"
    ordinary = hint()
    save_settings(advice="collector")
    assert hint() != ordinary


@posix_only
def test_an_interrupted_game_ends_with_status_130_and_is_saved():
    from tests.terminal import MUSTAMAIJA, Terminal

    with Terminal([*MUSTAMAIJA, "play", "--plain", "--players", "human", "human"]) as table:
        table.wait_for("is next.")
        table.process.send_signal(signal.SIGINT)
        assert table.wait_for_exit() == 130
        assert "Traceback" not in table.output
    assert not latest().game.over
