"""What the menu does only in plain mode. The rest is in tests/table/test_menu_scenarios.py."""

import re

import pytest

from mustamaija_tui.coach.lessons import COURSES, learned_lessons
from mustamaija_tui.coach.puzzles import puzzles
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.progress import read_solved
from mustamaija_tui.storage.record_file import read_record, write_record
from mustamaija_tui.storage.settings import load_settings
from tests.people import called
from tests.positions import position, record_of
from tests.storage.records import finished, unfinished

THROWN_AWAY = record_of(
    position("3D QS / KD 2C", "lead 3D", "beat 3D:KD", "lead 2C"), "human", "casual"
)


def latest():
    return read_record(stored_games()[0])


def test_an_entry_is_chosen_by_how_its_label_begins(typing):
    assert "The game is saved." in typing([], "|an even")
    assert len(latest().players) == 4


def test_a_group_lists_its_entries(typing):
    before, after = typing([], "7|rules").split("t: Strategy lessons")
    assert "Puzzles" not in before
    assert "Aim: Get rid of your cards." in after


@pytest.mark.parametrize(
    ("key", "told"),
    [
        ("r", "Aim: Get rid of your cards."),
        ("h", "No games yet"),
        ("n", "Seats"),
        ("j", "The address that the host gave you"),
    ],
)
def test_the_other_keys_lead_where_the_full_screens_do(typing, key, told):
    assert told in typing([], key).partition("Your choice:")[2]


@pytest.mark.parametrize(
    "way_in", ["m", "m|1", "1", "4", "7", "o", "o|8", "h", "h|1", "h|1|d", "h|1|r"]
)
@pytest.mark.parametrize("words", ["help|menu|quit", "apua|valikko|lopeta"])
def test_help_menu_and_quit_work_anywhere(typing, way_in, words):
    keep_game(finished())
    said = typing([], f"{way_in}|{words}|2")
    assert "menu: opens the menu." in said
    assert said.count("Mustamaija, the menu.") == 2
    assert len(stored_games()) == 1


def test_a_form_refuses_a_wrong_number_and_reads_out_only_what_changed(typing):
    said = typing([], "m|seats|7|x||cards in|2|losses|100|47|deal|5|deal||")
    assert said.count("Type a number from 2 to 6.") == 2
    assert "Type a number from 1 to 99." in said
    assert (said.count("1: Seats: 4"), said.count("10: Rules: House rules")) == (1, 1)
    record = latest()
    assert (record.game.rules.hand_size, record.match.target) == (6, 47)
    assert record.deal != 5


def test_a_game_leads_to_the_menu_and_back(typing):
    said = typing(["play", "--players", "human", "human"], "|a0|menu|c||take")
    assert "c: Continue the last game" in said
    assert (len(stored_games()), len(latest().game.moves)) == (1, 2)


def test_settings_take_effect_at_once_and_are_saved(typing):
    said = typing([], "o|1|suomi|9|e|r|Äijä|0|o|5|1|2")
    assert "Pelaajat: Äijä, " in said
    settings = load_settings()[0]
    assert (settings.language, settings.name, settings.opponent) == ("fi", "Äijä", "playful")


def test_the_deal_of_the_day_resumes(typing):
    typing([], "5|hint|0")
    moves = latest().game.moves
    assert "5: Deal of the day: unfinished" in typing([], "5")
    assert (len(stored_games()), latest().game.moves) == (1, moves)


@pytest.mark.parametrize(("key", "course"), list(zip("at", COURSES, strict=True)))
@pytest.mark.parametrize("language", ["en", "fi"])
def test_every_lesson_can_be_learned_in_words(typing, key, course, language):
    said = typing(["--lang", language], key + "|solution|0|" * len(course.lessons))
    assert learned_lessons(called()) == set(course.lessons)
    assert not re.search("[♣♦♥♠{]", said)


def test_a_lesson_corrects_a_move_and_can_be_skipped(typing):
    said = typing([], "a|a0|next|ab0|c0|bc0")
    assert "Lead 4 of clubs, 7 of clubs, 9 of clubs." in said
    assert [lesson.id for lesson in learned_lessons(called())] == ["beating"]


def test_a_puzzle_counts_only_without_its_solution(typing):
    shown = typing([], "p||hint" + "|solution|0" * 8)
    assert "That is the solution." in shown
    assert not read_solved(called()).done
    picks = re.findall(r"Solution: (.*?)\.", shown.replace("Maija (queen of spades)", "Maija"))
    assert "Solved" in typing([], "p||" + "|".join(picks).replace("take all", "take"))
    assert read_solved(called()).done == {puzzles()[0].id}


def test_the_history_continues_exports_and_deletes(typing, home):
    oldest = keep_game(unfinished())
    for _ in range(9):
        keep_game(finished())
    stored_games()[0].write_text("{")
    said = typing([], "h|o|1|d|no|1|d|yes|1|e|9|c|a0")
    assert "cut short" in said
    assert "History: 9 games" in said
    assert read_record(next((home / "exports").iterdir())) == finished()
    assert not oldest.exists()
    assert str(latest().game.moves[0]) == "lead 2C"


def test_the_history_has_pages_and_the_statistics_are_read(typing):
    keep_game(unfinished())
    for _ in range(9):
        keep_game(finished())
    said = typing([], "h|o|0|s")
    assert "1: Aino, Fox; unfinished, move 1" in said
    assert "9 finished games." in said


def test_the_statistics_analyse_games_only_when_asked(typing):
    keep_game(THROWN_AWAY)
    assert "Accuracy" not in typing([], "s|")
    assert "Accuracy" in typing([], "s|a|")
    assert "Analyse the latest games" not in typing([], "s|")


def test_puzzles_are_made_of_new_games_only_when_asked(typing):
    keep_game(THROWN_AWAY)
    own = len(puzzles()) + 1
    before, after = typing([], "p|0").split("Type 0 to make puzzles")
    assert f"Puzzles {own} to {own}" not in before
    assert f"Puzzles {own} to {own}" in after
    assert "Type 0" not in typing([], "p")


@pytest.fixture
def replay(typing, tmp_path):
    write_record(tmp_path / "game.json", THROWN_AWAY)
    return lambda lines: typing(["replay", tmp_path / "game.json"], lines)


def test_a_game_is_stepped_through_with_its_analysis(replay):
    said = replay("|hands||back|9|3|summary||never read")
    assert re.findall(r"Move (\d) of 3", said) == ["1", "2", "1", "3"]
    assert "Better: lead Maija (queen of spades)" in said
    assert "Fox: clubs 2; diamonds king." in said
    assert "The costliest mistakes:\nMove 1, Player. Blunder" in said
    assert said.count("from 1 to 3") == 1


def test_a_mistake_is_tried_again_before_its_answer_is_told(replay):
    before, after = replay("mistakes|a0|restart|b0|a0||close").split("slipped away", 1)
    assert "The move in the game was: lead 3 of diamonds." in before
    assert "lead Maija" not in before
    assert "Solved on your own: 1 of 1." in after


def test_a_line_is_read_move_by_move_and_the_review_ends_with_a_habit(replay):
    followed, better = (
        replay("1|line|3|close").split("What followed:")[1].split("After the better move:")
    )
    assert "Fox beats 3 of diamonds" in followed
    assert better.startswith("\nPlayer leads Maija")
    assert "A habit that cost Player: holding Maija too long." in better


def test_a_replay_can_be_played_on(replay):
    assert "Fox is left with Maija." in replay("1|play|b0|a0")
    assert latest().practice


def test_a_review_knows_its_finnish_words(replay):
    said = replay("2|takaisin|kädet|view|fox|kädet|yhteenveto|view|1|virheet|seuraava|sulje|3")
    assert re.findall(r"Move (\d) of 3", said) == ["2", "1"]
    assert (said.count("Player: diamonds 3"), said.count("Fox: clubs 2")) == (1, 2)
    assert "The costliest mistakes:" in said
    assert "Solved on your own: 0 of 1." in said
    replay("2|pelaa")
    assert latest().game.moves[0] == THROWN_AWAY.game.moves[0]
