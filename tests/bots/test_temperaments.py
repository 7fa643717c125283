from random import Random

import pytest

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.levels import LEVELS, level
from mustamaija_tui.bots.temperaments import TEMPERAMENTS
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import PRESETS
from tests.bots.games import movers_view, random_position
from tests.positions import position

PILE = "2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD 6S 7S 8S"


@pytest.mark.parametrize(
    ("temperament", "hands", "moves", "expected"),
    [
        ("thrifty", "2C QS / 2H 5S", ["lead 2C"], "take"),
        ("cautious", "3S QS 9C 2H KD / 2C", [], "lead QS"),
        ("fierce", "KC QS / AH 5S", ["lead KC"], "beat KC:AH"),
        ("hasty", "2C 3C 4C JS QS / 5C", [], "lead JS QS"),
        ("sly", "3S QS 9C 2H KD / 2C", [], "lead 3S"),
        ("sly", "QS 9C 2H KD / 2C", [], "lead 9C"),
        ("bold", "2S JC KC AC 2H / QS", [], "lead JC KC AC"),
        ("cautious", "2C 3C 4C JS 2H / QS", [], "lead 2C"),
    ],
)
def test_a_temperament_changes_the_levels_move(temperament, hands, moves, expected):
    view = movers_view(position(hands, *moves, stock=PILE, trump="H"))
    assert str(level("casual", temperament)(view, Random(0))) == expected
    assert str(level("casual")(view, Random(0))) != expected


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
def test_its_moves_are_legal_and_the_ending_is_the_levels_own(temperament):
    for seed in range(60):
        view, name = movers_view(random_position(seed)), LEVELS[seed % 5]
        move = level(name, temperament)(view, Random(0))
        check_move(view, move)
        assert move.cards or view.phase == "answer"
        assert view.left_to_draw or move == level(name)(view, Random(0))


def test_a_hoarder_leads_plain_cards_instead_of_a_trump():
    view = movers_view(position("2H KC AC / QS", stock=PILE, trump="H"))
    assert str(TEMPERAMENTS["thrifty"](view, parse_move("lead 2H"))) == "lead KC AC"


def test_a_habit_holds_until_the_last_card_is_drawn():
    view = movers_view(position("2C 3C 4C JS 2H / QS", stock="2D", trump="H"))
    assert str(level("casual", "cautious")(view, Random(0))) == "lead 2C"


def test_a_table_of_all_temperaments_finishes_its_games():
    arena = Arena(tuple(f"casual:{name}" for name in TEMPERAMENTS), PRESETS["traditional"], 1)
    assert all(outcome.loser is not None for outcome in arena.outcomes(range(12)))


def test_an_unknown_temperament_is_refused():
    with pytest.raises(ValueError, match="grumpy"):
        level("casual", "grumpy")
