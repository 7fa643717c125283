"""What the search makes of its opponents' moves."""

from ctypes import Structure, byref, c_char, c_int, c_uint64, create_string_buffer
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.bots import library as c
from mustamaija_tui.bots.knowledge import knowledge_of
from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.masks import mask_of
from mustamaija_tui.bots.search import Core, Searcher
from mustamaija_tui.engine.game import Game
from tests.benchmarks.rivals import Recipe
from tests.bots.games import movers_view, random_position

ROOM = 1 << 16  # Bytes, for what only the library looks into.


class World(Structure):
    _fields_ = [("start", c.Position), ("rivals", c_int), ("seats", c_char * ROOM)]


def guesses(view, wanted):
    """The worlds that playouts would start from."""
    player, knowledge = c.Player(c.networks()), knowledge_of(view, with_history=True)
    reader, stock = create_string_buffer(ROOM), create_string_buffer(c.DECK_SIZE)
    next_world = c.library().next_world
    next_world.restype = World
    c.library().start_reading(reader, byref(player), byref(knowledge), c_uint64(0))
    return [next_world(reader, stock) for _ in range(wanted)]


def late_in_a_game(seed, opponent, seats=2):
    """Seat 0 is to move, with a few cards left to draw."""
    game, rng = Game.dealt(seed, seats), Random(seed)
    while (view := movers_view(game)).left_to_draw > 8 or view.seat:
        game = game.play((opponent if view.seat else level("beginner"))(view, rng))
    return game


def assert_fits(guess, view):
    hands, knowledge = guess.start.hands[: len(view.hand_sizes)], knowledge_of(view)
    assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
    assert sum(hands).bit_count() == sum(view.hand_sizes)
    assert [hand & ~knowledge.hidden for hand in hands] == knowledge.seen.hands[: len(hands)]


@given(st.integers(0, 10**6))
def test_guesses_fit_all_that_was_seen_even_if_the_history_is_false(seed):
    view, other = movers_view(random_position(seed)), movers_view(random_position(seed + 1))
    false = tuple(replace(turn, seat=0) for turn in other.history)
    for each in view, replace(view, history=false), replace(view, history=view.history[1:]):
        for guess in guesses(each, 2):
            assert_fits(guess, view)


@pytest.mark.parametrize("seats", [2, 4])
def test_guessed_hands_are_nearer_the_truth_than_chance(seats):
    found = by_chance = 0
    for seed in range(25):
        game = late_in_a_game(seed, level("casual"), seats)
        view = movers_view(game)
        hidden = knowledge_of(view).hidden
        for guess, seat in product(guesses(view, 20), range(1, seats)):
            secret = mask_of(game.state.hands[seat]) & hidden
            found += (guess.start.hands[seat] & secret).bit_count()
            by_chance += secret.bit_count() ** 2 / hidden.bit_count()
    assert found > 1.1 * by_chance


@pytest.mark.parametrize(
    ("opponent", "kind"),
    [(level("casual"), c.THUMBS), (Searcher(), c.EQUALS), (Recipe(1), c.ANYBODY)],
)
def test_an_opponent_is_known_by_its_moves(opponent, kind):
    views = [movers_view(late_in_a_game(seed, opponent)) for seed in range(10)]
    assert sum(Core(view).read_rivals(Random(0)) == kind for view in views) >= 8


def test_a_collector_who_plays_by_the_networks_is_not_taken_for_an_equal():
    views = [movers_view(late_in_a_game(seed, Searcher(ordinary=False))) for seed in range(10)]
    hoards = [view for view in views if view.hand_sizes[1] > 20]
    assert {Core(view).read_rivals(Random(0)) for view in hoards} == {c.ANYBODY}
