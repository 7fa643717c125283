"""Moves that the computer made for a person, and games with nothing to decide, count for nobody."""

import json
from dataclasses import replace

import pytest

from mustamaija_tui.app.recap import recap_of
from mustamaija_tui.app.review import Review
from mustamaija_tui.app.story import Story
from mustamaija_tui.cli import main
from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.coach.overview import overview, with_latest_studied
from mustamaija_tui.coach.studies import own_puzzles
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.record_format import record_from_json, record_to_json
from mustamaija_tui.table.dealing import play_on
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen
from tests.people import called
from tests.plain.conftest import typing  # noqa: F401
from tests.positions import position
from tests.storage.records import PLAYERS
from tests.ui.driver import using

# Leading Maija first would have won.
BLUNDERED = Record(position("2C QS / 9C", "lead 2C", "beat 2C:9C"), PLAYERS)
BY_STAND_IN = replace(BLUNDERED, stand_in_moves=frozenset({0}))


def recap(review):
    story = Story(review)
    story.find_points()
    return recap_of(story)


def judged(record):
    review = Review(record, [0], ORDINARY)
    list(review.analysis.judge_all())
    return review


def studied():
    return with_latest_studied(overview())


def test_ones_own_blunder_counts_everywhere():
    keep_game(BLUNDERED)
    review = judged(BLUNDERED)
    assert "1 blunder" in recap(review).summary
    assert review.lessons()
    assert review.mistakes(0)
    assert list(own_puzzles(called("Aino")))
    assert studied().people[0].accuracies[0] < 50
    assert not studied().rows[0].assisted


def test_a_stand_ins_blunder_counts_nowhere():
    keep_game(BY_STAND_IN)
    review = judged(BY_STAND_IN)
    told = recap(review)
    assert told.opening == "Aino had no move to judge."
    assert told.points == ()
    assert told.summary == "Aino: no move to judge, 1 move by the computer."
    assert review.judgement(1) is None
    assert not review.lessons()
    assert not review.analysis.status()
    with pytest.raises(Refusal, match="no mistakes"):
        review.mistakes(0)
    assert not list(own_puzzles(called("Aino")))
    assert studied().people[0].studies == ()
    assert [(row.name, row.assisted) for row in studied().rows] == [("Aino", True)]


@pytest.mark.parametrize("moves", [[], ["lead QS", "take"]])
def test_a_game_without_decisions_has_no_accuracy_and_leaves_the_average_alone(moves):
    keep_game(BLUNDERED)
    before = studied().people[0].accuracy_line()
    game = position("2C 3D / QS 9C", *moves, leader=1).resign(0)
    keep_game(record := Record(game, PLAYERS))
    assert judged(record).analysis.summary(0) == "no move to judge"
    assert studied().people[0].accuracy_line() == before
    assert not studied().unstudied


def test_the_review_command_says_whose_move_it_was(capsys):
    path = str(keep_game(BY_STAND_IN))
    main(["review", path])
    text = capsys.readouterr().out
    assert "The computer for Aino: lead" in text
    assert "lunder" not in text
    main(["review", path, "--json"])
    fields = json.loads(capsys.readouterr().out)
    assert [move.get("stand_in") for move in fields["moves"]] == [True, None]
    assert fields["decisions"] == [0, 1]
    assert fields["accuracy"] == [100, 100]
    assert fields["costliest"] == []


def test_plain_mode_says_whose_move_it_was(typing):  # noqa: F811
    said = typing(["replay", keep_game(BY_STAND_IN)], "1|summary")
    assert "The computer made this move for Aino." in said
    assert "lunder" not in said


async def test_the_analysis_board_says_whose_move_it_was():
    async with using(lambda: AnalysisScreen(BY_STAND_IN, [0])) as person:
        await person.wait_for("1 move by the computer")
        await person.press("right")
        assert "1 computer: led" in person.read("MoveList")
        assert "The computer made this move for Aino." in person.text


def test_the_marks_follow_undo_redo_and_branching():
    table = Table(Record(position("2C 3C 4D QS / 5C 6C 7D"), PLAYERS))
    table.seat(0, Player("Aino", "casual", stand_in=True))
    table.play(0, parse_move("lead 2C"))
    table.play(1, parse_move("take"))
    table.seat(0, PLAYERS[0])
    assert table.record.stand_in_moves == {0}
    assert play_on(table.record, 1).stand_in_moves == {0}
    assert not play_on(table.record, 0).stand_in_moves
    table.grant("undo", [0])
    table.grant("redo", [0])
    assert table.record.stand_in_moves == {0}
    table.grant("undo", [0])
    table.play(0, parse_move("lead 3C"))
    assert not table.record.stand_in_moves


def test_the_moves_of_a_seat_that_is_taken_over_stay_the_computers():
    game = position("2C 3C QS / 5C 7D", "lead 2C", "take")
    watched = Record(game, (PLAYERS[1], PLAYERS[1]))
    assert play_on(watched, 2).stand_in_moves == {0}


def test_a_branch_from_the_better_line_does_not_credit_the_coachs_move():
    review = judged(BLUNDERED)
    review.go_to(1)
    titles = [frame.title for frame in review.frames()]
    review.frame = titles.index("After the better move")
    assert review.branch(1).stand_in_moves == {0}
    review.frame = 0
    assert not review.branch(1).stand_in_moves


def test_a_record_keeps_the_marks_of_the_moves_that_it_has():
    fields = record_to_json(BY_STAND_IN)
    assert fields["stand_in_moves"] == [1]
    assert record_from_json(fields | {"stand_in_moves": [1, 9]}) == BY_STAND_IN
    assert "stand_in_moves" not in record_to_json(BLUNDERED)
    with pytest.raises(Refusal, match="stand_in_moves"):
        record_from_json(fields | {"stand_in_moves": [0]})
