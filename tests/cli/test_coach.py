import json

import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.record_file import write_record
from tests.positions import position, record_of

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
    assert run("hint", []).startswith("Hint: lead ♠Q. Unlike leading ♣4, it wins by force")
    hint = json.loads(run("hint", [], "--json"))
    first, second = hint.pop("alternatives")
    assert first == {**hint, "move": "lead QS", "chance": first["chance"]}
    assert second["move"] == "lead 4C"
    assert (second["chance"], first["chance"]) == (0, 1)


def test_no_hint_after_the_game(run):
    assert json.loads(run("hint", BLUNDER, "--json", status=1))["error"]["code"] == "game_over"


def test_review_as_json(run):
    result = json.loads(run("review", BLUNDER, "--json"))
    assert (len(result["moves"]), result["costliest"], result["accuracy"]) == (3, [1], [0, 100])
    first = result["moves"][0]
    assert (first.pop("chance"), first.pop("best_chance")) == (0, 1)
    assert (first.pop("even_chance"), result["turning_points"]) == (0, [[1], [2]])
    assert first.pop("reason").startswith("unlike leading ♣4, it wins by force")
    assert "line" not in result["moves"][1]
    assert first == {
        "number": 1,
        "seat": 0,
        "move": "lead 4C",
        "best": "lead QS",
        "mistake": True,
        "grade": "blunder",
        "line": ["lead QS", "take", "lead 4C"],
    }


def test_review_as_text(run):
    text = run("review", BLUNDER)
    assert "%  Äijä: lead ♣4\n      Blunder. Better: lead ♠Q. Unlike " in text
    words = " ".join(text.split())
    assert "B beats ♣4, and Äijä is left with Maija; after the better move, B takes ♠Q" in words
    assert "Äijä: accuracy 0%, 1 blunder. B: accuracy 100%." in words
    assert "No move was a clear mistake." in run("review", [])


def test_an_unfinished_game_is_reviewed_from_ones_own_seat_as_on_the_screen(run):
    moves = ("lead 4C", "take")
    own = " ".join(run("review", moves).split())
    assert "Better: lead ♠Q" in own and "stays hidden" in own
    assert "♣9" not in own and "B: accuracy" not in own
    assert "B: accuracy" in run("review", moves, "--all-hands")
    assert [move["mistake"] for move in json.loads(run("review", moves, "--json"))["moves"]] == [
        True
    ] * 2


def test_a_review_gives_each_teaching_once(tmp_path, capsys):
    moves = ["pass", "pass", "pass", "pass", "lead QS", "take", "lead 4C"]
    write_record(tmp_path / "game.json", record_of(position("4C QS / 9C 2D", *moves, rules="duel")))
    main(["review", str(tmp_path / "game.json")])
    text = " ".join(capsys.readouterr().out.split())
    assert text.count("since Maija has to be taken") == 1
    assert "Better: lead ♠Q. The reason is the same as at move 1." in text
