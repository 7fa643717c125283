import pytest

from mustamaija_tui.bots.style import is_ordinary
from mustamaija_tui.engine.notation import parse_move
from tests.bots.games import movers_view
from tests.positions import position

PILE = "2S 3S 4S 5S 6S 7S 8S 9S 10S JS"
NINE = "2D 3D 4D 5D 6D 7D 8D 9D 10D"
LEADER = "4C QS JD QD KD AD"


@pytest.mark.parametrize(
    ("hands", "stock", "ordinary"),
    [
        (f"{LEADER} / 6C 2D", PILE, False),  # A low club would have done.
        (f"{LEADER} / KC 2H", PILE, True),  # Kings and trumps may be saved.
        (f"{LEADER} / 6C 2D", "2S 3S", True),  # Timing the ending.
        (f"{LEADER} / 6C 2D / AS", PILE, True),
        (f"{LEADER} / 2H {NINE}", "2S 3S", False),  # The hand is full.
        (f"{LEADER} / 3C {NINE}", PILE, True),  # There is no choice.
        (f"{LEADER} / 6C {NINE}", "", True),
    ],
)
def test_when_taking_is_ordinary(hands, stock, ordinary):
    view = movers_view(position(hands, "lead 4C", stock=stock, trump="H"))
    assert is_ordinary(view, parse_move("take")) == ordinary


def test_passing_never_is():
    assert not is_ordinary(movers_view(position("4C / QS", rules="duel")), parse_move("pass"))
