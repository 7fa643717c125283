"""From the menu to the end of a game, and everything that the menu leads to."""

import gc
from datetime import date
from random import Random

import pytest
from textual.strip import Strip

from mustamaija_tui.coach.lessons import LESSONS
from mustamaija_tui.coach.puzzles import perfect_defence, puzzles
from mustamaija_tui.coach.review import Judgement
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer
from mustamaija_tui.engine.notation import parse_cards
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.progress import solved_puzzles
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.table import dealing
from mustamaija_tui.table.drafts import LETTERS
from mustamaija_tui.ui.screens.replay import ReplayScreen
from mustamaija_tui.ui.screens.review import ReviewScreen
from tests.positions import position, random_game, record_of
from tests.ui.driver import sitting_at, using
from tests.ui.gallery import SCENES, cards, store_games, thirteen_led
from tests.ui.secrets import cards_shown

TURN = ("Whole suit", "Cheapest defence", "Show my cards", "Play again")


@pytest.fixture(autouse=True)
def known_deals(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr(dealing, "SystemRandom", lambda: rng)


def latest():
    return read_record(stored_games()[0])


async def make(person, view, move):
    """Enter a move by its letters and numbers."""
    for index, card in enumerate(move.cards):
        if isinstance(move, Answer):
            await person.press(str(sorted(view.table).index(move.beaten[index]) + 1))
        await person.press(LETTERS[view.hand.index(card)])
    await person.press("enter" if move.cards else "-")


@pytest.mark.parametrize("choice", ["1", "2"])
async def test_a_whole_game_by_keys_alone(choice):
    async with using() as person:
        await person.press(choice)
        while True:
            await person.wait_for(*TURN)
            if "Play again" in person.text:
                break
            await person.press(*["space"] if "Show my cards" in person.text else ["+", "enter"])
        first = latest()
        assert first.game.over
        assert first.players[1].kind == {"1": "human", "2": "casual"}[choice]
        await person.press("enter")
        assert latest().match == first.score
        assert "1 loss" in person.read("Seats") or "Your losses: 1" in person.lines[0]


@pytest.mark.parametrize("choice", ["Human against human", "Human against computer"])
async def test_a_whole_game_by_clicks_alone(choice):
    async with using() as person:
        await person.click(choice)
        while True:
            await person.wait_for(*TURN)
            button = next(button for button in TURN[::-1] if button in person.text)
            if button == "Play again":
                break
            await person.click(button)
            if button != "Show my cards":
                await person.click("Send")
        assert latest().game.over
        await person.click("[ Menu ]")
        await person.click("^Q Quit")
        assert person.app.return_code == 0


async def test_another_key_at_the_menu_says_what_is_valid():
    async with using() as person:
        await person.press("left_shift")
        assert "Choose with" not in person.text
        await person.press("x")
        assert "Choose with 1 2 3 4" in person.text


@pytest.mark.parametrize(
    "keys",
    ["q u i t", "x q q u i t", "l o p e t a", "ctrl+p q u i t enter", "ctrl+c y", "up enter"],
)
async def test_ways_to_quit_at_the_menu(keys):
    async with using(language="fi") as person:
        await person.press(*keys.split()[:-1])
        assert person.app.return_code is None
        await person.press(keys.split()[-1])
        await person.wait_until(lambda: person.app.return_code == 0)


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+c"])
async def test_quitting_in_mid_game_asks_first(key):
    async with sitting_at(position("2C / QS")) as (person, _table):
        await person.press("?", key)
        assert "Quit in the middle of the game?" in person.text
        await person.press("escape")
        assert person.app.return_code is None
        await person.press(key, key)
        assert person.app.return_code == 0


async def test_a_button_pressed_twice_acts_on_its_own_screen_only():
    async with using() as person:
        await person.press("h", "ctrl+c")
        button = person.app.screen.query_one("#back")
        button.press()
        button.press()
        await person.wait_for("Esc Back  c Continue")
        assert len(person.app.screen_stack) == 2


async def test_a_custom_table_is_played_and_remembered():
    async with using() as person:
        await person.press("3", "right", "down", "down")
        await person.type("[b]Äijä")
        await person.press("down", "left")
        await person.click("Cards in hand")
        await person.click("Losses that end a match")
        await person.click("random")
        await person.type("4x2")
        await person.click("[ Start ]")
    record = latest()
    assert [(p.name, p.kind) for p in record.players][:2] == [
        ("[b]Äijä", "human"),
        ("Beginner", "beginner"),
    ]
    assert (len(record.players), record.game.rules) == (4, Rules(hand_size=6))
    assert (record.deal, record.match.target) == (42, 1)
    assert load_settings()[0].last_table.rules == Rules(hand_size=6)


async def test_a_new_game_leaves_the_unfinished_one_to_be_continued():
    unfinished = random_game(1, seats=2).after(6)
    keep_game(record_of(unfinished))
    async with using() as person:
        assert "▸ c  Continue" in person.text
        await person.press("1", "f4", "h", "down", "enter")
        assert person.app.screen.view == unfinished.view(None)
    assert len(stored_games()) == 2


async def test_the_palette_finds_the_menus_entries():
    async with using(language="fi") as person:
        await person.press("ctrl+p", *"tilas", "enter")
        await person.wait_for("Tilastot: 0")


@pytest.mark.parametrize("keys", ["", "h r", "s"])
async def test_a_long_message_is_shown_whole(keys, home, monkeypatch):
    monkeypatch.setenv("MUSTAMAIJA_HOME", str(home / ("deep-" * 20)))
    keep_game(record_of(position("2C / QS"))).write_text("{")
    async with using() as person:
        await person.press(*keys.split())
        await person.wait_until(lambda: person.read("NoteLine").endswith("is left open."))


async def test_history_exports_and_deletes_and_leaves_a_damaged_file_alone(home):
    path = keep_game(record_of(random_game(1, seats=2), "human:../../x", "casual"))
    damaged = path.with_name("0-damaged.json")
    damaged.write_text("{")
    async with using(size=(120, 40)) as person:
        await person.press("h", "e")
        (exported,) = home.rglob("exports/*")
        assert read_record(exported) == read_record(path)
        await person.press("delete", "enter")
        assert path.exists()
        await person.press("delete", "y", "r")
        assert "0-damaged.json" in person.text
    assert stored_games() == [damaged]
    assert damaged.read_text() == "{"


async def test_statistics_count_aided_games_apart():
    store_games()
    async with using() as person:
        await person.press("s")
        await person.wait_for("23 finished games")
        assert [line.split()[3:5] for line in person.lines if "Casual" in line] == [
            ["2", "20"],
            ["2", "3"],
        ]


async def test_the_replay_steps_jumps_plays_and_branches():
    game = random_game(1, seats=2)
    total = len(game.moves)
    async with using(lambda: ReplayScreen(record_of(game))) as person:
        for keys, moves in [("right right left", 1), ("down", 11), ("end", total), ("home", 0)]:
            await person.press(*keys.split())
            assert f"Move {moves} of {total}" in person.text
        await person.click((78, 22))
        await person.click("Earlier")
        await person.click("Space Play")
        await person.wait_for(f"Move {total} of")
        await person.press("up", "p")
    assert latest().game == game.after(total - 10)
    assert latest().assisted


async def test_the_replay_shows_every_card_of_a_huge_hand():
    game = position(f"{cards(range(14, 52))} / 2C", trump="C")
    async with using(lambda: ReplayScreen(record_of(game, "casual", "casual"))) as person:
        assert cards_shown(person.lines) >= set(game.start.hands[0])


async def test_the_review_shows_the_whole_position_of_a_mistake(monkeypatch):
    game = thirteen_led().play(Answer())
    better = cheapest_defence(game.steps[0].state.table, game.start.hands[1], game.start.trump)
    mistake = Judgement(
        index=1, seat=1, move=Answer(), chance=0, best=better, best_chance=1, mistake=True
    )
    monkeypatch.setattr("mustamaija_tui.ui.screens.review.review", lambda *_: iter([mistake]))
    async with using(lambda: ReviewScreen(record_of(game), [1]), language="fi") as person:
        await person.wait_for("Parempi:")
        assert person.read("Explanation").endswith("♦A. Valttimaa on risti.")


async def test_the_review_leads_back_to_the_costliest_mistake():
    async with SCENES["review"]() as person:
        assert "100% → 0%" in person.text
        await person.click("Try this position again")
        assert "Your lead" in person.text
    assert latest().practice


@pytest.mark.parametrize(("button", "hand"), [("Same deal", "2C"), ("Swap seats", "QS")])
async def test_the_same_deal_again(button, hand):
    async with sitting_at(position("2C / QS", "lead 2C"), seats=[0]) as (person, table):
        await person.click(button)
        assert table.game.view(0).hand == parse_cards(hand)
        assert "Play again" not in person.text


async def test_closed_dialogs_leave_nothing_drawn_behind():
    async def strips_after(games):
        for _ in range(games):
            await person.press("a", "enter")
            await person.click("Same deal")
        gc.collect()
        return sum(isinstance(each, Strip) for each in gc.get_objects())

    async with sitting_at(position("2C / QS"), seats=[0]) as (person, _table):
        few = await strips_after(2)
        assert await strips_after(6) < few + 200


async def test_the_deal_of_the_day_ends_with_a_line_to_copy():
    async with using() as person:
        await person.press("6")
        day = latest().day
        assert abs((day - date.today()).days) <= 1
        while await person.wait_for(*TURN) or "Play again" not in person.text:
            await person.press("+", "enter")
        await person.click("Copy result")
        assert person.app.clipboard.startswith(f"Mustamaija {day}: ")
        assert person.app.clipboard in person.text


async def test_settings_take_effect_and_are_remembered():
    async with using() as person:
        await person.press("o", "right", "down", "down", "right")
        assert "vaalea" in person.text
        assert person.app.theme == "light"
    settings, _problem = load_settings()
    assert (settings.language, settings.theme) == ("fi", "light")


async def test_the_tutorial_is_offered_once():
    async with using(offer_tutorial=True) as person:
        assert "New here?" in person.text
        await person.press("2", "f4")
        assert "New here?" not in person.text
    assert not load_settings()[0].offer_tutorial


async def test_someone_who_has_finished_a_game_is_not_called_new():
    keep_game(record_of(position("2C / QS", "lead 2C")))
    async with using(offer_tutorial=True) as person:
        assert "New here?" not in person.text


async def test_faults_in_the_settings_and_in_a_game_are_both_told():
    keep_game(record_of(position("2C / QS"))).write_text("{")
    async with using(keys={"nonsense": "x"}) as person:
        assert 'no command "nonsense"' in person.read("NoteLine")
        assert person.read("NoteLine").count("is left open.") == 1


@pytest.mark.parametrize("language", ["en", "fi"])
async def test_the_tutorial_explains_wrong_tries_and_can_be_finished(language):
    wrong_tries = ["a", "b", "a d", "", "", "a", "a", None]
    async with using(language=language) as person:
        await person.press("4")
        screen = person.app.screen
        for lesson, wrong in zip(LESSONS, wrong_tries, strict=True):
            if wrong is not None:
                await person.press(*wrong.split(), "enter")
                assert screen.view == lesson.game.view(0)
                assert_in_panel(person, screen.coaching[2])
            for card in parse_cards(lesson.wanted):
                await person.press(LETTERS[screen.view.hand.index(card)])
            await person.press("enter")
            assert_in_panel(person, screen.coaching[1])
            await person.press("enter")
        assert person.app.screen is person.app.screen_stack[0]
    assert not stored_games()


async def test_a_lesson_calls_no_illegal_move_allowed():
    async with using() as person:
        await person.press("4", "enter")
        assert "do not allow passing" in person.text
        assert "That is allowed" not in person.text


def assert_in_panel(person, text):
    assert text
    assert text in person.read("Coach")


async def test_a_puzzle_notices_a_lost_win_and_remembers_a_solution():
    async with using() as person:
        await person.press("5", "enter")
        screen = person.app.screen
        for letter in LETTERS[: len(screen.view.hand)]:
            await person.press("<", letter, "enter")
            if "slipped away" in person.text:
                break
        assert "slipped away" in person.text
        await person.press("<")
        while await person.wait_for("Your lead", "Your answer", "Solved!") or screen.draft:
            await make(person, screen.view, perfect_defence(screen.view, Random(0)))
        assert solved_puzzles() == {puzzles()[0].id}
        await person.press("f4")
        assert "1 of" in person.lines[0]
