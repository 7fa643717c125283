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
    assert run("hint", []).startswith("Lead ♠Q (100%): wins by force")
    hint = json.loads(run("hint", [], "--json"))
    first, second = hint.pop("alternatives")
    assert first == {**hint, "move": "lead QS", "chance": 1}
    assert (second["move"], second["chance"]) == ("lead 4C", 0)


def test_no_hint_after_the_game(run):
    assert json.loads(run("hint", BLUNDER, "--json", status=1))["error"]["code"] == "game_over"


def test_review_as_json(run):
    result = json.loads(run("review", BLUNDER, "--json"))
    assert (len(result["moves"]), result["costliest"], result["accuracy"]) == (3, [1], [0, 100])
    assert result["moves"][0] == {
        "number": 1,
        "seat": 0,
        "move": "lead 4C",
        "chance": 0,
        "best": "lead QS",
        "best_chance": 1,
        "mistake": True,
        "grade": "blunder",
        "reason": "wins by force; avoids ♣4, as the defender is known to hold ♣9",
    }


def test_review_as_text(run):
    text = run("review", BLUNDER)
    assert "   1.   0%  Äijä: lead ♣4 ??\n      Blunder (100% → 0%). Better: lead ♠Q (" in text
    assert text.endswith("Äijä: accuracy 0%, 1 blunder\nB: accuracy 100%\n")
    assert "No move was a clear mistake." in run("review", [])
