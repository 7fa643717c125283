import json
import subprocess
import sys

from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.record_file import write_record
from tests.positions import position

WITHOUT_CORE = """
import sys
sys.modules["mustamaija_tui.bots._native"] = None
from mustamaija_tui.cli import main
sys.exit(main())
"""


def run(*arguments):
    command = [sys.executable, "-c", WITHOUT_CORE, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def test_master_plays_whole_games():
    assert run("arena", "master", "casual", "--games=2", "--seed=1", "--jobs=1")["unfinished"] == 0


def test_the_list_of_levels_says_that_its_top_is_weaker():
    assert "top levels are weaker" in run("levels")["note"]


def test_the_coach_works(tmp_path):
    game, path = position("4C QS / 9C 2D", "lead 4C"), tmp_path / "game.json"
    write_record(path, Record(game, (Player("A"), Player("B"))))
    assert run("hint", path)["move"] == "beat 4C:9C"
    assert run("review", path)["moves"][0]["best"] == "lead QS"
