"""The C library against the engine."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.bots import library as c
from mustamaija_tui.bots.knowledge import deal_world, knowledge_of
from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.masks import cards_of, mask_of, move_of, play_of
from mustamaija_tui.bots.search import Core
from mustamaija_tui.engine.cards import DECK
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.play import play
from tests.bots.games import movers_view, random_position
from tests.positions import random_move

master = level("master")
seeds = st.integers(0, 10**6)


def contents(world):
    """The hands, table, cards to draw and seat to move."""
    return world.hands[: world.seats], world.table, bytes(world.stock[: world.left]), world.to_move


def left_to_draw(state):
    return bytes([*state.stock, *[state.turned] * bool(state.turned and state.rules.draw_turned)])


@given(seeds)
def test_the_fast_rules_follow_the_engine(seed):
    game, rng = random_position(seed), Random(seed)
    view = movers_view(game)
    if view.trump is None:
        return
    world = deal_world(knowledge_of(view), seed)
    hands, _, stock, _ = contents(world)
    stock = tuple(DECK[card] for card in stock[: view.stock_size])
    state = replace(game.state, hands=tuple(map(cards_of, hands)), stock=stock)
    for _ in range(64):
        if state.phase == "over":
            break
        move = random_move(state.view(state.to_move), rng)
        state = play(state, move)[0]
        c.library().play(world, c.Move(*play_of(move)))
        seat = state.loser if state.phase == "over" else state.to_move
        expected = [*map(mask_of, state.hands)], mask_of(state.table), left_to_draw(state), seat
        assert contents(world) == expected


@given(seeds)
def test_sampled_worlds_fit_all_that_was_seen(seed):
    view = movers_view(random_position(seed))
    hands, table, stock, _ = contents(deal_world(knowledge_of(view), seed))
    assert cards_of(hands[view.seat]) == view.hand
    assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
    assert all(
        set(known) <= set(cards_of(hand)) for known, hand in zip(view.known, hands, strict=True)
    )
    assert len(stock) == view.left_to_draw
    cards = [*cards_of(table), *stock, *view.discarded, *sum(map(cards_of, hands), ())]
    assert len(cards) == len(set(cards)) >= 51


@given(seeds, st.booleans(), st.booleans())
def test_every_listed_move_is_legal(seed, ordinary, every):
    view = movers_view(random_position(seed))
    plays = Core(view, ordinary).plays(every)
    assert plays
    for candidate in plays:
        check_move(view, move_of(candidate, view))


def test_threads_do_not_disturb_each_other():
    views = [movers_view(random_position(seed)) for seed in range(12)]

    def decide(view):
        return master(view, Random(0))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(decide, views)) == list(map(decide, views))


@pytest.mark.parametrize(
    "change",
    [
        {"stock_size": 99},
        {"stock_size": -1},
        {"table": DECK[:13]},
        {"hand_sizes": (5, 0)},
        {"hand_sizes": (5, 60)},
        {"seat": 1 - Game.dealt(1).start.leader},
    ],
)
def test_an_impossible_view_is_refused(change):
    with pytest.raises(ValueError, match=r"impossible|player to move"):
        master(replace(movers_view(Game.dealt(1)), **change), Random(0))


LAUNCH = """
import random, sys
from mustamaija_tui.api import Game, level

game, master = Game.dealt(1), level("master")
view = game.view(game.state.to_move)
for bot in level("beginner"), master:
    bot(view, random.Random(0))
    print({"ctypes", "mustamaija_tui.bots.search"} & set(sys.modules) != set())
"""


def test_the_search_is_not_loaded_until_a_searching_level_moves():
    run = subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "True"]
