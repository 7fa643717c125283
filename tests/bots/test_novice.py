from dataclasses import replace
from random import Random

import pytest

from mustamaija_tui.bots.leads import squanders_trumps, trumps_led_by_choice
from mustamaija_tui.bots.levels import LEVELS, level
from mustamaija_tui.bots.novice import Novice
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.notation import parse_move
from tests.bots.games import movers_view
from tests.positions import position

FAULTLESS = Novice(clings_to_maija=0, leads_high=0, leads_one=0, overspends=0)
PILE = "6D 7D 8D"
HOARD = "2C 3C 4C 5C 6C 7C 8C 9C 10C JC 2S 3S 4S 5S 6S 7S 8S 9S QS"


@pytest.mark.parametrize(
    ("mistake", "hands", "moves", "without_it", "with_it"),
    [
        ("clings_to_maija", "4C 5S QS / 5C", [], "lead 5S QS", "lead 4C"),
        ("leads_high", "4C KD AH / QS", [], "lead 4C", "lead KD"),
        ("leads_one", "4C 5C 9C 2H / QS", [], "lead 4C 5C 9C", "lead 4C"),
        ("overspends", "4C QS / 5C KC AH", ["lead 4C"], "beat 4C:5C", "beat 4C:KC"),
    ],
)
def test_each_mistake_is_one_that_people_make(mistake, hands, moves, without_it, with_it):
    view = movers_view(position(hands, *moves, stock=PILE, trump="H"))
    assert str(FAULTLESS(view, Random(0))) == without_it
    assert str(replace(FAULTLESS, **{mistake: 1})(view, Random(0))) == with_it


def test_even_a_child_lets_go_of_maija_before_a_trump():
    child = Novice(clings_to_maija=1, leads_high=1, leads_one=1, overspends=1)
    view = movers_view(position("2H 3H AH QS / 5C", stock=PILE, trump="H"))
    assert str(child(view, Random(0))) == "lead QS"


@pytest.mark.parametrize("name", LEVELS)
def test_no_level_leads_several_trumps_by_choice(name):
    view = movers_view(position("2H 3H 4H KC AC / QS 5H 6H 5C 9D", stock=PILE, trump="H"))
    for seed in range(3):
        assert trumps_led_by_choice(view, level(name)(view, Random(seed))) <= 1


@pytest.mark.parametrize(
    ("hands", "stock", "squanders"),
    [
        ("2H 3H KD / QS", PILE, True),
        ("2H 3H KD / QS", "", False),
        ("2H 3H 4H / QS", PILE, False),
        (f"2H 3H KD / {HOARD}", PILE, False),
        (f"2H 3H KD / {HOARD} / AS", PILE, True),
    ],
)
def test_when_leading_two_trumps_squanders_them(hands, stock, squanders):
    view = movers_view(position(hands, stock=stock, trump="H"))
    assert squanders_trumps(view, parse_move("lead 2H 3H")) == squanders


@pytest.mark.parametrize("name", ["beginner", "skilled"])
def test_a_hoarder_leads_no_trump_while_it_has_a_choice(name):
    hoarder = level(name, "thrifty")
    rng = Random(0)
    for seed in range(6):
        game = Game.dealt(seed, 4)
        while movers_view(game).left_to_draw:
            view = movers_view(game)
            move = hoarder(view, rng)
            assert trumps_led_by_choice(view, move) == 0
            game = game.play(move)
