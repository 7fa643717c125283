import re
from dataclasses import replace
from threading import Event

import pytest

from mustamaija_tui.coach import analysis
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.notation import parse_cards
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen
from tests.positions import position, random_game, record_of, secret_cards
from tests.ui.driver import using
from tests.ui.gallery import cards
from tests.ui.gallery_study import THROWN_AWAY, idle, store_habit
from tests.ui.secrets import cards_shown


def analysing(record, *seats, **options):
    return using(lambda: AnalysisScreen(record, seats), **options)


def latest():
    return read_record(stored_games()[0])


@pytest.fixture
def coach_may_judge(monkeypatch):
    """The coach judges nothing until this is set."""
    allowed, judge = Event(), analysis.judge
    monkeypatch.setattr(analysis, "judge", lambda *args: allowed.wait() and judge(*args))
    return allowed


async def test_it_steps_jumps_plays_and_branches_before_any_verdict(coach_may_judge):
    game = random_game(1, seats=2)
    total = len(game.moves)
    async with analysing(record_of(game)) as person:
        assert f"Analysing: 0 of {total}" in person.lines[0]
        for keys, moves in [
            ("right down left", 1),
            ("pagedown up", 10),
            ("end", total),
            ("home", 0),
        ]:
            await person.press(*keys.split())
            assert person.read("Stepper").endswith(f" {moves}/{total}")
        x, y, width, _height = person.app.screen.query_one("MoveList").region
        await person.click((x + 5, y + 3))
        await person.click("→")
        assert f" 4/{total}" in person.text
        await person.click((x + width - 2, person.app.screen.query_one("#beside").region.y))
        await person.click("←  ")
        assert f" {total - 1}/{total}" in person.text
        await person.click("Play  ")
        await person.wait_for(f"{total}/{total}")
        await person.press("p")
        assert "already over" in person.text
        await person.press("pageup", "p")
    assert latest().game == game.after(total - 10)
    assert latest().assisted


async def test_the_verdicts_fill_in_and_a_fault_shows_its_remedy(coach_may_judge):
    async with analysing(THROWN_AWAY, 0) as person:
        await person.press("right", "right", "right")
        assert "Player leads ♣2." in person.read("Prompt")
        coach_may_judge.set()
        await idle(person)
        assert re.search(r"Blunder \(\d+% → \d+%\)", person.read("Prompt"))
        assert "Better: lead ♠3. Unlike leading ♣2, it wins by force" in person.read("Prompt")
        assert "3 led ♣2 ×" in person.read("MoveList")
        assert re.fullmatch(r"Accuracy ● Player \d+%", person.read("Accuracies"))
        on_table = cards_shown([person.read("Felt")])
        assert {*parse_cards("3S 2C")} & on_table == {*parse_cards("3S")}
        await person.click("Show the line")
        await person.press("space", *["left"] * 20)
        assert {*parse_cards("3S 2C")} & cards_shown([person.read("Felt")]) == {*parse_cards("2C")}
        await person.press("*", "f2")
        assert "Paha virhe" in person.text and "nosti ♠Q" in person.read("MoveList")


async def test_playing_on_from_a_mistake_starts_before_it():
    async with analysing(THROWN_AWAY) as person:
        await idle(person)
        await person.press("end", "n", "p")
        assert "Your lead" in person.text
    assert latest().game == THROWN_AWAY.game.after(2)
    assert latest().practice


async def test_the_deal_shows_the_pile_and_is_checked_against_its_number():
    game = Game.dealt(11)
    for number, checked in ((11, True), (12, False)):
        async with analysing(replace(record_of(game, "casual", "casual"), deal=number)) as person:
            assert len(cards_shown(person.lines)) == 52
            assert ("Checked: every card" in person.text) == checked


async def test_a_huge_open_hand_is_shown_whole():
    game = position(f"{cards(range(14, 52))} / 2C", trump="C")
    async with analysing(record_of(game, "casual", "casual")) as person:
        assert cards_shown(person.lines) >= set(game.start.hands[0])


async def test_a_better_move_of_thirteen_cards_is_shown_whole_with_its_reason():
    clubs, diamonds = cards(range(13)), cards(range(13, 26))
    game = position(f"{diamonds} QS / {clubs}", f"lead {diamonds}", "take", trump="C")
    judged = analysis.Analysis(game).judge(1)
    async with analysing(record_of(game), 1, language="fi") as person:
        await person.press("right", "right")
        await idle(person)
        assert cards_shown(person.lines[:14]) >= {*game.moves[0].cards, *judged.better.cards}
        assert judged.why.words()[1:] in person.read("Prompt")


async def test_an_unfinished_game_keeps_the_other_hand_secret():
    game = random_game(2, seats=2).after(6)
    async with analysing(record_of(game, "human", "casual"), size=(160, 48)) as person:
        await idle(person)
        for _ in game.moves:
            await person.press("right")
            assert not cards_shown(person.lines) & secret_cards(game, 0)
        assert person.read("Accuracies").count("%") == 1
        await person.press("v")
        assert cards_shown(person.lines) >= set(game.state.hands[1])


async def test_a_step_puts_only_the_rows_in_sight_into_words(coach_may_judge, monkeypatch):
    worded, getitem = set(), analysis.Analysis.__getitem__
    monkeypatch.setattr(
        analysis.Analysis, "__getitem__", lambda self, n: worded.add(n) or getitem(self, n)
    )
    async with analysing(record_of(Game.dealt(1).play_all([Lead()] * 1000))) as person:
        await person.press("end", "left")
        assert "999 passed" in person.text
    assert len(worded) < 30


async def test_the_board_plays_out_both_lines_and_tells_their_difference():
    async with analysing(THROWN_AWAY, 0, speed="slow") as person:
        await idle(person)
        await person.press("n", "*", "space", "pageup")
        assert "What followed 1/7" in person.read("Prompt")
        assert "left with Maija; after the better move," in person.read("Prompt")
        await person.press(*["right"] * 7)
        assert "After the better move 1/" in person.read("Prompt")
        assert parse_cards("3S")[0] in cards_shown([person.read("Felt")])
        await person.click("Back to the game")
        await person.press("*", "escape")
        assert "Blunder (100% → 0%)" in person.read("Prompt")


async def test_the_review_ends_with_a_habit_of_recent_games_and_opens_its_lesson():
    store_habit()
    async with analysing(THROWN_AWAY, 0) as person:
        await person.press("end")
        await person.wait_for("A habit to mend: holding Maija too long, 3 times in 3 games.")
        await person.click("1 When to hand")
        assert person.read("CoachPanel").startswith("When to hand")


async def test_one_game_makes_no_habit_but_its_costliest_fault_has_a_lesson():
    async with analysing(THROWN_AWAY, 0) as person:
        await person.press("end")
        await idle(person)
        assert "habit" not in person.text
        await person.press("1")
        assert person.read("CoachPanel")


async def test_a_mistake_is_set_again_with_its_answer_hidden(coach_may_judge):
    game = position("4C AH / 2H / QS", "lead 4C", "take")
    async with analysing(record_of(game, "casual", "human", "casual")) as person:
        await person.press("m")
        assert "One moment" in person.text
        coach_may_judge.set()
        await person.wait_for("Mistake 1 of 1")
        await person.press("-")
        await person.wait_for("That is the move")
        assert "♥2" not in person.read("CoachPanel") + person.read("Felt")
        await person.press("a", "enter")
        await person.wait_for("Yes, the best move")
        await person.press("enter", "enter", hastily=True)
        assert "Yes, the best move" in person.text
        await person.press("f2")
        await person.wait_until(lambda: "Yes," not in person.text)
        await person.press("f2")
        await person.click("Enter Next")
        await person.wait_for("Solved on your own: 1 of 1.")
    assert not stored_games()


async def test_next_mistake_waits_for_the_coach_and_then_jumps(coach_may_judge):
    async with analysing(THROWN_AWAY) as person:
        await person.press("n")
        assert "One moment" in person.text
        coach_may_judge.set()
        await person.wait_for("Show the line")
        assert "One moment" not in person.text
        await person.wait_until(lambda: "×" in person.read("#beside") + person.read("#below"))
        await person.press("f4")
        assert "Human against human" in person.text


async def test_a_game_without_mistakes_says_so():
    async with analysing(record_of(position("2C / QS", "lead 2C"))) as person:
        await idle(person)
        for key in "mn":
            await person.press(key)
            assert "Player 1: no mistakes to learn from" in person.text


async def test_remapped_keys_of_the_replay_and_the_review_work():
    async with analysing(THROWN_AWAY, keys={"later": "l", "retry": "n"}) as person:
        await person.press("l", "l", "l", "n")
    assert latest().game == THROWN_AWAY.game.after(2)


async def test_space_plays_and_pauses_and_the_view_goes_round_the_seats():
    game = random_game(1, seats=2)
    async with analysing(record_of(game, "human", "casual"), speed="slow") as person:
        await person.press("space")
        assert "Pause" in person.read("Stepper")
        await person.press("space", "home")
        assert "Play" in person.read("Stepper")
        for viewer, name in enumerate(("Player", "Fox")):
            await person.press("v")
            assert f"View: {name}" in person.text
            shown = cards_shown([person.read("Felt"), person.read("Hand")])
            assert shown - {game.start.turned} == set(game.start.hands[viewer])
        await person.press("v")
        assert cards_shown(person.lines) >= {*game.start.stock, *game.start.hands[0]}


async def test_the_walk_gives_the_solution_and_skips_by_key():
    async with analysing(THROWN_AWAY) as person:
        await idle(person)
        await person.press("m", "*")
        await person.wait_for("Solution:")
        await person.press(">")
        await person.wait_for("Mistake 2 of 2")
        await person.press(">")
        await person.wait_for("Solved on your own: 0 of 2.")


async def test_next_mistake_stays_in_reach_of_the_mouse():
    async with analysing(THROWN_AWAY, 0) as person:
        await idle(person)
        for move in (3, 7):
            await person.click("Next mistake")
            assert f" {move}/9" in person.text


async def test_a_resigned_game_can_be_played_on_as_practice():
    game = THROWN_AWAY.game.after(2)
    async with analysing(replace(THROWN_AWAY, game=game.resign(0), rated=True)) as person:
        await person.press("end", "p")
    assert (latest().game, latest().rated, latest().practice) == (game, False, True)


async def test_the_chance_is_one_players_whoever_moved():
    async with analysing(THROWN_AWAY, 0) as person:
        await idle(person)
        await person.press("right", "right")
        [chance] = re.findall(r"Fox: .*\(Player (\d+%)\)", person.read("Prompt"))
        await person.press("right")
        assert f"Player: Blunder ({chance} → " in person.read("Prompt")


@pytest.mark.parametrize(("deal", "heading"), [(0, "Analysis of deal 0"), (None, "Analysis")])
async def test_the_heading_names_the_deal_if_it_has_a_number(deal, heading):
    async with analysing(replace(THROWN_AWAY, deal=deal), 0) as person:
        await person.wait_for("Analysis")
        assert person.app.screen.heading == heading
