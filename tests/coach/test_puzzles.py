import asyncio
from collections import Counter
from random import Random

from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.coach.counting import perfect_defence, quickest_win, wins_by_force
from mustamaija_tui.coach.lessons import THEMES
from mustamaija_tui.coach.puzzles import Puzzle, puzzles
from mustamaija_tui.coach.studies import own_puzzles
from mustamaija_tui.engine.notation import parse_cards, parse_move
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.news import Departed
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.progress import read_solved
from mustamaija_tui.storage.settings import Settings, UnsavedPreferences
from mustamaija_tui.text.players import player_names
from mustamaija_tui.training import puzzles as mining
from tests.bots.games import every_move, movers_view, moves_to_win, random_ending, wins
from tests.net.tables import until
from tests.people import called
from tests.positions import position, record_of

SMALL = Puzzle.of(2, "maija", "H", "4C QS", "9C 10D")


def played_out(game, hero):
    while not game.over:
        view = movers_view(game)
        game = game.play(perfect_defence(view, Random(0)) if view.seat else hero(view))
    return game


def test_there_are_three_full_grades_of_small_different_endings():
    assert Counter(puzzle.grade for puzzle in puzzles()) == {1: 24, 2: 24, 3: 24}
    assert len({puzzle.id for puzzle in puzzles()}) == 72
    assert max(len(hand) for puzzle in puzzles() for hand in puzzle.record.game.start.hands) <= 7


def test_an_id_depends_on_the_position_alone():
    assert SMALL.id == "H-4CQS-9C10D"


def test_each_puzzle_is_won_by_its_solution_but_not_by_any_move():
    for puzzle in puzzles():
        game = puzzle.record.game
        assert not all(wins_by_force(game.play(move).view(0)) for move in every_move(game.view(0)))
        assert played_out(game, quickest_win).state.loser == 1


def test_both_sides_play_endings_as_brute_force_does():
    for game in (random_ending(seed, cards=5) for seed in range(60)):
        view = movers_view(game)
        assert wins_by_force(game.view(0)) == wins(game, 0)
        if move := quickest_win(view):
            after = game.play(move).state
            assert moves_to_win(after, view.seat) == moves_to_win(game.state, view.seat) - 1
        if not game.rules.passing:
            after, other = game.play(perfect_defence(view, Random(0))).state, 1 - view.seat
            assert moves_to_win(after, other) == moves_to_win(game.state, other)


async def play(exercise, move):
    if rest := exercise.act(Action("play", parse_move(move))):
        await rest
    return exercise.scene.coaching


async def test_a_win_counts_after_a_hint_but_not_after_the_solution():
    async def win(exercise):
        exercise.adapt(Manner("keys"), UnsavedPreferences(Settings(speed="instant")))
        defending = asyncio.create_task(exercise.run())
        await play(exercise, "lead QS")
        await until(lambda: exercise.scene.draft)
        defending.cancel()
        return (await play(exercise, "lead 4C")).title

    shown, hinted = solve([SMALL]), solve([SMALL])
    await shown.act(Action("solution"))
    assert shown.scene.coaching.remark.startswith("Solution: lead ♠Q. Unlike leading ♣4, it wins")
    assert (await win(shown), read_solved(called()).done) == ("That is the solution", set())
    assert SMALL.id in read_solved(called()).failed
    hinted.act(Action("hint"))
    assert hinted.scene.coaching.remark == "This is the moment for Maija."
    assert hinted.scene.coaching.face_up == parse_cards("9C 10D")
    assert (await win(hinted), read_solved(called()).done) == ("Solved!", {SMALL.id})


async def test_a_lost_position_has_no_hint_but_to_go_back():
    exercise = solve([SMALL])
    assert "slipped away" in (await play(exercise, "lead 4C")).remark
    assert SMALL.id in read_solved(called()).failed
    lost = position("4C QS / 9C 10D 3S", "lead 4C", "beat 4C:9C", "lead 10D").view(0)
    assert (SMALL.hint(lost), SMALL.solution(lost)) == ("", None)


async def test_a_mistake_keeps_its_answer_hidden_until_it_is_found():
    game = position("4C AH / 2H / QS", "lead 4C", "take")
    first = Puzzle.of_mistake(record_of(game, "casual", "casual", "casual"), 1, THEMES["beating"])
    exercise = solve([SMALL, first, first])
    exercise.act(Action("skip"))
    assert (exercise.scene.position.view, exercise.scene.heading) == (
        first.view,
        "Mistake 2 of 3: Beating",
    )
    told = await play(exercise, "take")
    assert told.remark == "That is the move that was played. Try another."
    assert (exercise.scene.position.better, exercise.scene.allows("undo")) == (None, False)
    assert (await play(exercise, "beat 4C:2H")).task.startswith("Yes, ")
    assert first.id in read_solved(called()).done & set(read_solved(called()).failed)
    exercise.act(Action("skip"))
    await exercise.act(Action("solution"))
    assert exercise.scene.coaching.task.startswith("Solution: beat ♣4")
    exercise.listen((heard := []).append)
    exercise.act(Action("skip"))
    assert heard == [Departed(parting_words="Solved on your own: 1 of 3.")]


def studied():
    return [puzzle for game in own_puzzles(called()) for puzzle in game]


def test_every_clear_mistake_of_a_person_becomes_a_puzzle():
    by_lead = position("9C 2D / 4C QS", "lead 4C", "beat 4C:9C", "lead 2D", leader=1, rules="duel")
    by_answer = position("2C QS / 3D AH", "lead 2C", "take", "lead QS")
    hopeless = position("AH / 4C 3D QS", "lead 4C", "beat 4C:AH", leader=1)
    keep_game(record_of(by_lead, "human", "casual"))
    assert studied() == []
    for game in (by_lead, by_lead, hopeless, by_answer):
        keep_game(record_of(game, "casual", "human"))
    answering, leading = studied()
    assert (answering.id, leading.id) == ("H-3DAH-QS-2C", "H-4CQS-9C2D")
    assert (
        solve([leading]).scene.position.names
        == player_names(record_of(by_lead, "casual", "human").players)[::-1]
    )
    assert quickest_win(answering.view) == parse_move("beat 2C:AH")
    assert played_out(leading.record.game, quickest_win).state.loser == 1

    of_three = position("4C AH / 2H / 3D QS", "lead 4C", "take").resign(1)
    keep_game(record_of(of_three, "casual", "human", "casual"))
    newest = studied()[0]
    assert (newest.to_the_end, newest.view) == (False, of_three.after(1).view(1))


def test_mining_finds_a_puzzle_that_can_be_won(monkeypatch):
    monkeypatch.setattr(mining, "GRADES", {1: mining.GRADES[1]})
    (entry,) = mining.mine(per_grade=1)
    game = Puzzle.of(**entry).record.game
    assert game.state.to_move == 0
    assert played_out(game, quickest_win).state.loser == 1
