"""The compiled core against the engine, and against the core in Python."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.bots import _native
from mustamaija_tui.bots.compiled_core import CompiledCore
from mustamaija_tui.bots.knowledge import knowledge_of
from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.masks import cards_of, mask_of, move_of, play_of
from mustamaija_tui.bots.python.core import PythonCore
from mustamaija_tui.bots.style import COLLECTOR, ORDINARY, Style, is_ordinary
from mustamaija_tui.engine.cards import DECK
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.play import play
from tests.bots.games import movers_view, random_position
from tests.positions import random_game, random_move

master = level("master")
styles = st.sampled_from([ORDINARY, COLLECTOR, Style(ordinary=True, among_equals=True)])
seeds = st.integers(0, 10**6)


def left_to_draw(state):
    return bytes([*state.stock, *[state.turned] * bool(state.turned and state.rules.draw_turned)])


@given(seeds)
def test_the_fast_rules_follow_the_engine(seed):
    game, rng = random_position(seed), Random(seed)
    view = movers_view(game)
    if view.trump is None:
        return
    knowledge = knowledge_of(view)
    hands, _, stock, _ = _native.trace(knowledge, [], seed)
    stock = tuple(DECK[card] for card in stock[: view.stock_size])
    state = replace(game.state, hands=tuple(map(cards_of, hands)), stock=stock)
    line = []
    while state.phase != "over" and len(line) < 64:
        move = random_move(state.view(state.to_move), rng)
        state = play(state, move)[0]
        line.append(play_of(move))
        seat = state.loser if state.phase == "over" else state.to_move
        expected = [*map(mask_of, state.hands)], mask_of(state.table), left_to_draw(state), seat
        assert _native.trace(knowledge, line, seed) == expected


@given(seeds)
def test_sampled_worlds_fit_all_that_was_seen(seed):
    view = movers_view(random_position(seed))
    hands, table, stock, _ = _native.trace(knowledge_of(view), [], seed)
    assert cards_of(hands[view.seat]) == view.hand
    assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
    assert all(
        set(known) <= set(cards_of(hand)) for known, hand in zip(view.known, hands, strict=True)
    )
    assert len(stock) == view.left_to_draw
    cards = [*cards_of(table), *stock, *view.discarded, *sum(map(cards_of, hands), ())]
    assert len(cards) == len(set(cards)) >= 51


@given(seeds, styles, st.booleans())
def test_every_listed_move_is_legal(seed, style, every):
    view = movers_view(random_position(seed))
    for core in CompiledCore(view, style), PythonCore(view, style):
        assert core.plays(every)
        for candidate in core.plays(every):
            check_move(view, move_of(candidate, view))


@given(seeds)
def test_both_cores_agree_on_what_is_ordinary(seed):
    game = random_game(seed)
    for view in (movers_view(game.after(moves)) for moves in range(0, len(game.steps), 3)):
        listed = CompiledCore(view, COLLECTOR).plays(every=True)
        ordinary = [each for each in listed if is_ordinary(view, move_of(each, view))]
        assert CompiledCore(view, ORDINARY).plays(every=True) == ordinary


@given(seeds, styles)
def test_both_networks_agree(seed, style):
    view = movers_view(random_position(seed))
    compiled, python = CompiledCore(view, style), PythonCore(view, style)
    plays = compiled.plays(every=True)[:8]
    assert compiled.judge(plays) == pytest.approx(python.judge(plays), abs=0.005)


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
        {"hand_sizes": (5, 0)},
        {"hand_sizes": (5, 60)},
        {"seat": 1 - Game.dealt(1).start.leader},
    ],
)
def test_an_impossible_view_is_refused(change):
    with pytest.raises(ValueError, match=r"impossible|player to move"):
        master(replace(movers_view(Game.dealt(1)), **change), Random(0))


def test_self_play_repeats_from_its_seed():
    company = ORDINARY.player, ORDINARY.player, COLLECTOR.player
    first, again, other = (_native.self_play(*company, 3, 200, seed) for seed in (1, 1, 2))
    assert first == again != other
