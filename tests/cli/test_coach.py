import json

import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.record_file import write_record
from tests.positions import position

BLUNDER = ("lead 4C", "beat 4C:9C", "lead 2D")


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, moves, *flags, status=0):
        players = Player("Äijä"), Player("B")
        write_record(tmp_path / "game.json", Record(position("4C QS / 9C 2D", *moves), players))
        assert main([command, str(tmp_path / "game.json"), *flags]) == status
        return capsys.readouterr().out

    return run


def test_hint(run):
    assert run("hint", []) == "lead ♠Q: wins by force\n"
    assert json.loads(run("hint", [], "--json")) == {"move": "lead QS", "reason": "wins by force"}


def test_no_hint_after_the_game(run):
    assert json.loads(run("hint", BLUNDER, "--json", status=1))["error"]["code"] == "game_over"


def test_review_as_json(run):
    result = json.loads(run("review", BLUNDER, "--json"))
    assert (len(result["moves"]), result["costliest"]) == (3, [1])
    assert result["moves"][0] == {
        "number": 1,
        "seat": 0,
        "move": "lead 4C",
        "chance": 0,
        "best": "lead QS",
        "best_chance": 1,
        "mistake": True,
    }


def test_review_as_text(run):
    last = run("review", BLUNDER).splitlines()[-1]
    assert last == "   1.   0%  Äijä: lead ♣4  (a mistake; better: lead ♠Q, 100%)"
    assert "No move was a clear mistake." in run("review", [])
