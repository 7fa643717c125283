import pytest

from mustamaija_tui.bots.impatience import moving_on
from mustamaija_tui.bots.levels import level
from mustamaija_tui.engine.notation import parse_move
from tests.benchmarks.company import games_between, repeats_a_lead
from tests.bots.games import movers_view
from tests.positions import position

HANDS = "8S 3C 4D / 9C AS 2H / 9D QS 5C"
# The eight of spades and Maija go once round the table, and come back to where they began.
LAP = ["lead 8S", "take", "lead QS", "take"] * 3


def no_habit(view, move):
    return move


def instead_of(move, *moves, hands=HANDS, habit=no_habit):
    view = movers_view(position(hands, *moves, trump="H"))
    return str(moving_on(view, parse_move(move), habit))


def test_a_lead_is_not_made_again_until_something_is_beaten():
    assert instead_of("lead 8S") == "lead 8S"
    assert instead_of("lead 8S", *LAP) == "lead 3C"
    assert instead_of("lead 4D", *LAP) == "lead 4D"


def test_a_card_that_has_come_round_is_beaten():
    assert instead_of("take", "lead 8S") == "take"
    assert instead_of("take", *LAP, "lead 8S") == "beat 8S:AS"


def test_a_circle_is_broken_in_character():
    def only_diamonds(view, move):
        return parse_move("lead 4D")

    assert instead_of("lead 8S", *LAP, habit=only_diamonds) == "lead 4D"


def test_between_two_players_a_lead_may_be_made_again():
    there_and_back = ["lead QS", "take", "lead 3C", "beat 3C:9C", "lead QS", "take"]
    there_and_back += ["lead 2D", "beat 2D:5D", "lead QS", "take", "lead 4C", "beat 4C:5C"]
    there_and_back += ["lead QS", "take", "lead 3D", "beat 3D:6D"]
    hands = "QS 3C 4C 5D 6D 7D / 9C 5C 2D 3D 2H"
    assert instead_of("lead QS", *there_and_back, hands=hands) == "lead QS"


@pytest.mark.parametrize("player", [("casual",), ("strong",), ("expert", "hasty")])
def test_games_of_three_move_on(player):
    games = games_between([level(*player)] * 3, 12)
    assert sum(repeats_a_lead(game) for game, _seat in games) <= 1
