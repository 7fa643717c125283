from random import Random

import pytest

from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.masks import play_of
from mustamaija_tui.bots.search import Core
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.notation import parse_move
from tests.bots.games import movers_view
from tests.positions import position

PILE = "2S 3S 4S 5S 6S 7S 8S 9S 10S JS"
NINE = "2D 3D 4D 5D 6D 7D 8D 9D 10D"
LEADER = "4C QS JD QD KD AD"
HOARD = "2C 3C 5C 7C 8C 9C 10C JC QC KC AC 3H 4H 5H 6H 7H 8H"


def is_ordinary(view, move):
    assert play_of(move) in Core(view, ordinary=False).plays(every=True)
    return play_of(move) in Core(view).plays(every=True)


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
        (f"{LEADER} {HOARD} / 6C 2D", PILE, True),  # A collector is answered in kind.
    ],
)
def test_when_taking_is_ordinary(hands, stock, ordinary):
    view = movers_view(position(hands, "lead 4C", stock=stock, trump="H"))
    assert is_ordinary(view, parse_move("take")) == ordinary


@pytest.mark.parametrize(
    ("hand", "stock", "ordinary"),
    [
        ("2H 9C", PILE, False),
        ("2H KC AD", PILE, True),
        ("2H 9C", "2S 3S", True),
        ("2H QS", PILE, True),  # Maija is no rubbish: she keeps the lead against a collector.
    ],
)
def test_when_leading_a_trump_is_ordinary(hand, stock, ordinary):
    view = movers_view(
        position(f"{hand} / {'AS' if 'QS' in hand else 'QS'}", stock=stock, trump="H")
    )
    assert is_ordinary(view, parse_move("lead 2H")) == ordinary


@pytest.mark.parametrize("name", ["expert", "master"])
def test_no_game_opens_with_a_lone_trump_while_there_is_rubbish_to_lead(name):
    for seed in range(60):
        view = movers_view(Game.dealt(3 * 10**9 + seed, 2 + seed % 3))
        rubbish = [card for card in view.hand if card.suit != view.trump and card.rank <= 10]
        assert not rubbish or level(name)(view, Random(0)).cards[0].suit != view.trump


def test_not_even_the_collector_considers_passing():
    view = movers_view(position("4C / QS", rules="duel"))
    assert Core(view, ordinary=False).plays(every=True) == [play_of(parse_move("lead 4C"))]
