import multiprocessing
from dataclasses import replace

import pytest

from mustamaija_tui.bots.arena import Arena, Standing
from mustamaija_tui.bots.outside import BotFailure
from mustamaija_tui.bots.workers import outcomes
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.text.bots import bot_refusal

ARENA = Arena(("strong", "casual", "beginner"), PRESETS["traditional"], seed=5)


def test_the_result_is_the_same_on_any_number_of_cores():
    alone, shared = ([replace(o, seconds=()) for o in outcomes(ARENA, 7, jobs)] for jobs in (1, 2))
    assert [outcome.number for outcome in alone] == list(range(7))
    assert alone == shared


def test_a_killed_worker_stops_the_run_with_a_message():
    others = set(multiprocessing.active_children())
    games = outcomes(ARENA, 10**6, jobs=2)
    next(games)
    workers = set(multiprocessing.active_children()) - others
    next(iter(workers)).kill()
    with pytest.raises(BotFailure) as raised:
        list(games)
    assert "processes was stopped" in str(bot_refusal(raised.value))
    assert not any(worker.is_alive() for worker in workers)


def test_each_deal_is_played_once_from_each_seat():
    assert ARENA.deal(0) == ARENA.deal(1) == ARENA.deal(2) != ARENA.deal(3)
    assert [ARENA.seating(number) for number in range(3)] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


def test_the_loser_is_a_player_and_not_a_seat():
    for outcome in ARENA.outcomes(range(3)):
        seat = ARENA.deal(outcome.number).play_all(outcome.moves).state.loser
        assert outcome.loser == ARENA.seating(outcome.number)[seat]


def test_an_endless_game_is_cut_off():
    outcome = Arena(("a", "b"), PRESETS["duel"], 0).play(0, [lambda view, rng: Lead()] * 2)
    assert (outcome.loser, len(outcome.moves)) == (None, 2000)


@pytest.mark.parametrize(
    ("losses", "interval"), [(0, (0, 0.0370)), (10, (0.0552, 0.1744)), (100, (0.9630, 1))]
)
def test_intervals_are_wilsons(losses, interval):
    assert Standing(0, games=100, losses=losses).ci95 == pytest.approx(interval, abs=1e-4)
