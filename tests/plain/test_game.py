import io
import os
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.engine.cards import DECK
from mustamaija_tui.engine.game import Game
from mustamaija_tui.plain.playing import play as play_plain
from mustamaija_tui.plain.session import run_plain
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import Autosave, latest_unfinished
from mustamaija_tui.storage.record import Player, Record, new_game_id
from mustamaija_tui.storage.record_file import RecordFile, read_record
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.language import set_language
from tests.people import called
from tests.platforms import posix_only
from tests.positions import position, random_game

SOLO = (Player("Aino"), Player("Robot", "beginner"))
PEOPLE = (Player("Aino"), Player("Bo"))
LEADING = position("2C 3C AC 4D QS / 5D 6D 7D 8D", rules="duel")
ANSWERING = position("5C 10C 2H QS / 4C 9C 8D 7D", "lead 4C 9C", leader=1)


@pytest.fixture
def play(monkeypatch, capsys):
    """Type the lines and then end the input. Gives the table's record and all that was said."""

    def type_lines(game, *lines, players=SOLO, savers=(), rated=False, **options):
        table = Table(Record(game, players, deal=77, rated=rated, game_id=new_game_id()), savers)
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        run_plain(
            Settings(**options),
            [],
            lambda console: play_plain(console, Sitting.at(LocalClient(table))),
        )
        return table.record, capsys.readouterr().out

    return type_lines


def first_move(record, game):
    return next(map(str, record.game.moves[len(game.moves) :]), None)


def test_a_turn_tells_all_that_is_needed_in_words(play):
    assert play(ANSWERING)[1].splitlines()[2:-1] == [
        "Trump is hearts.",
        "Robot leads 4 of clubs, 9 of clubs.",
        "",
        "Nothing left to draw. Robot has 2 cards.",
        "You have 4 cards:",
        "a: 5 of clubs, b: 10 of clubs.",
        "Trumps, c: 2 of hearts.",
        "d: Maija (queen of spades).",
        "To beat, 1: 4 of clubs, 2: 9 of clubs.",
        "Your answer:",
    ]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("a c|0", "lead 2C AC"),
        ("ac|", "lead 2C AC"),
        ("A, C 0", "lead 2C AC"),
        ("abc|b|0", "lead 2C AC"),
        ("a|c|b|back|0", "lead 2C AC"),
        ("d|clear|ac0", "lead 2C AC"),
        ("a|bd|c0", "lead 2C AC"),
        ("lead a c|0", "lead 2C AC"),
        ("lead ac", "lead AC"),
        ("clubs|0", "lead 2C 3C AC"),
        ("RISTI|", "lead 2C 3C AC"),
        ("lyö pata 12", "lead QS"),
        ("0", "pass"),
        ("passaa", "pass"),
        ("|||", None),
        ("a|a|", None),
    ],
)
def test_ways_to_lead(play, typed, move):
    assert first_move(play(LEADING, *typed.split("|"))[0], LEADING) == move


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("1a 2b|0", "beat 4C:5C 9C:10C"),
        ("1 a|2|b|", "beat 4C:5C 9C:10C"),
        ("ab0", "beat 4C:5C 9C:10C"),
        ("halvin|0", "beat 4C:5C 9C:10C"),
        ("1b|1c|0", "beat 4C:2H"),
        ("1|0|b|0", "beat 9C:10C"),
        ("beat 9c:2h", "beat 9C:2H"),
        ("0", "take"),
        ("a|take", "take"),
        ("1|0", None),
        ("1|||", None),
    ],
)
def test_ways_to_answer(play, typed, move):
    assert first_move(play(ANSWERING, *typed.split("|"))[0], ANSWERING) == move


@pytest.mark.parametrize(
    ("game", "typed", "told"),
    [
        (LEADING, "ad", "one suit: 4 of diamonds does not go with 2 of clubs"),
        (LEADING, "hlep", 'I do not know "hlep". Type card letters (a to e)'),
        (LEADING, "\x1b[A", 'I do not know "?[A"'),
        (LEADING, "a0b", "must come last"),
        (LEADING, "hearts", "no cards of that suit"),
        (LEADING, "lead 5D", "Not in the hand: 5 of diamonds"),
        (LEADING, "lead 4R", "ruutu or risti"),
        (LEADING, "muisti", "Discarded: clubs 4, 5, 6, 7, 8, 9, 10, jack, queen, king."),
        (LEADING, "cheapest", "it is your lead"),
        (LEADING, "undo", "Nothing to undo"),
        (LEADING, "a" * 5000 + "0", "too long"),
        (LEADING, "apua", "The leader may pass."),
        (LEADING, "säännöt", "Get rid of your cards"),
        (ANSWERING, "2a", "Too low"),
        (ANSWERING, "d", "Maija cannot beat"),
        (ANSWERING, "3a", "number (1 to 2)"),
        (ANSWERING, "2", "To beat 9 of clubs you have b: 10 of clubs, c: 2 of hearts."),
        (ANSWERING, "1a", "You would take 9 of clubs."),
        (ANSWERING, "poyta", "Trump is hearts.\nNothing left to draw."),
        (ANSWERING, "last", "Your answer:\nRobot leads 4 of clubs"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_line_that_sends_nothing_is_answered_and_asked_again(play, game, typed, told):
    record, said = play(game, typed)
    assert record.game == game
    assert told in said
    assert len(re.findall("^Your (challenge|answer):$", said, re.M)) == 2


def test_in_a_huge_hand_capitals_count_and_words_stay_words(play):
    game = position(" ".join(map(str, DECK[2:])) + " / 2C 3C")
    record, said = play(game, "hand", "X0")
    assert said.count("capital X: ace of spades") == 2
    assert first_move(record, game) == "lead AS"


def test_undo_and_redo(play):
    assert play(LEADING, "a0", "kumoa")[0].game == LEADING
    assert play(LEADING, "a0", "undo", "redo")[0].game == play(LEADING, "a0")[0].game


@pytest.mark.parametrize(("reply", "moves"), [("kyllä", 0), ("no", 1), ("", 1)])
def test_undo_between_people_asks_first(play, reply, moves):
    assert len(play(LEADING, "", "a0", "undo", reply, players=PEOPLE)[0].game.moves) == moves


def test_the_curtain_shows_no_card_until_it_is_lifted(play):
    game = position("2C 3C QS / 5D 6D", stock="KS")
    said = play(game, "", "a0", "hand", "last", "hint", "a", "table", "", players=PEOPLE)[1]
    _, behind_it = said.split("Aino leads", 1)
    behind_it, lifted = behind_it.rsplit("Bo is next.", 1)
    assert "diamonds" not in behind_it
    assert "spades" not in behind_it + lifted
    assert "a: 5 of diamonds" in lifted


def test_a_hint_fills_the_draft_and_marks_the_game(play):
    game = position("9C / 2C QS", "lead 2C", leader=1)
    record, said = play(game, "hint", "0")
    assert "Hint: beat 2 of clubs with 9 of clubs. It goes out at once, and is safe." in said
    assert (record.game.state.loser, record.hints_used) == (1, True)
    assert not play(game, "hint", hints=False)[0].hints_used


def test_the_coach_judges_what_is_picked_without_playing_it(play):
    game = position("3D QS / KD 2C")
    record, said = play(game, "judge", "a", "judge")
    assert "do not allow passing" in said
    assert "Better: lead Maija" in said
    assert (record.game, record.hints_used) == (game, True)


def test_a_rated_game_ends_with_the_rating(play):
    said = play(position("QS / 2C"), "a0", savers=[Autosave()], rated=True)[1]
    assert "Rated game" in said
    assert re.search(r"Aino: Your first rating: \d+, provisional", said)


def test_the_end_and_another_game(play):
    record, said = play(position("QS / 2C"), "a0", "", "score", "yes", "quit", "a0")
    assert "1. Aino\n2. Robot: left with Maija\nTimes left with Maija: Aino (0), Robot (1)." in said
    assert "deal number 77" in said
    assert (record.match.losses, record.game.start.leader) == ((0, 1), 1)
    assert [step.turn.seat for step in record.game.steps] == [1]


@pytest.mark.parametrize("language", ["en", "fi"])
def test_a_whole_game_can_be_piped_in_and_is_only_text(play, language):
    set_language(language)
    game = random_game(3, seats=3)
    players = (*PEOPLE, Player("\x1b[31m"))
    record, said = play(game.after(0), *game.moves, players=players)
    assert record.game == game
    assert re.fullmatch(r"[\w\s.,:?()\[-]*", said)


def test_a_game_that_is_not_being_saved_is_not_called_saved(play, home):
    home.write_text("in the way")
    said = play(LEADING, "a0", savers=[Autosave()])[1]
    assert said.count("not being saved") == 1
    assert "is saved" not in said


WORDS = ["", "0", "a", "b0", "1", "2c", "take", "undo", "redo", "yes", "back", "last", "hand"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=30), st.booleans())
def test_whatever_is_typed_no_card_of_the_draw_pile_is_told(play, lines, shared):
    record, said = play(Game.dealt(1), *lines, players=PEOPLE if shared else SOLO)
    assert "Your " in said or "is next" in said
    if not record.undo_used:
        assert not any(card_words(card) in said for card in record.game.state.stock)


def run(*arguments, typed, **variables):
    command = [sys.executable, "-X", "importtime", "-m", "mustamaija_tui", *arguments, "--plain"]
    return subprocess.run(
        command, input=typed, capture_output=True, check=True, env=os.environ | variables
    )


def test_end_of_input_saves_and_resume_goes_on():
    run("play", "--seed", "5", typed=b"take\n")
    saved = read_record(latest_unfinished(called())[0]).game.moves
    assert str(saved[1]) == "take"
    run("resume", typed=b"take")
    assert read_record(latest_unfinished(called())[0]).game.moves[: len(saved) + 1] == (
        *saved,
        saved[1],
    )


@posix_only
def test_an_ascii_locale_gets_readable_finnish_and_nothing_heavy_is_loaded():
    seats = ["--players", "human:李", "human"]
    done = run("play", *seats, "--lang", "fi", typed=b"\n\xff\nxyz\napua\n", LC_ALL="C")
    assert 'En ymmarra: "xyz"' in done.stdout.decode("ascii")
    assert "poyta: lukee" in done.stdout.decode("ascii")
    loaded = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert not loaded & {"textual", "rich", "websockets"}


@posix_only
def test_between_people_the_last_hand_leaves_the_scrollback_too():
    from tests.terminal import ENTER, MUSTAMAIJA, Terminal

    with Terminal([*MUSTAMAIJA, "play", "--plain", "--players", "human", "human"]) as terminal:
        terminal.wait_for("is next")
        terminal.send(ENTER)
        terminal.wait_for("Your challenge:")
        terminal.send("a0" + ENTER)
        terminal.wait_until(lambda: terminal.output.count("is next") == 2)
        assert "You have 5 cards" not in terminal.text + terminal.output.partition("\x1b[3J")[2]
        assert "\x1b[3J" in terminal.output


def test_a_game_that_only_a_record_holds_is_not_called_resumable(play, home, tmp_path):
    home.write_text("in the way")
    said = play(LEADING, "quit", savers=[Autosave(), RecordFile(tmp_path / "game.json")])[1]
    assert f"not in the History. To continue it: mustamaija play --from {tmp_path}" in said
    assert "resume" not in said


@pytest.mark.parametrize("word", ["back", "clear", "cheapest"])
def test_a_word_for_building_a_move_is_told_what_to_type_while_there_is_none(play, word):
    assert "Press Enter alone to see the cards" in play(LEADING, word, players=PEOPLE)[1]
    assert "Type yes for another game" in play(LEADING, "resign", "yes", word)[1]
