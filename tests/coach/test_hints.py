from random import Random

import pytest

from mustamaija_tui.coach.hints import hint, reason_for
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.text.language import set_language
from tests.bots.games import (
    every_move,
    movers_view,
    random_ending,
    random_position,
    reshuffled,
    wins,
)
from tests.positions import position

STOCK = "6D 7D 8D 10D JD 6S 7S 8S 9S"


@pytest.mark.parametrize(
    ("hands", "moves", "stock", "reason"),
    [
        ("4C QS / 9C 2D", ["lead QS"], "", "wins by force"),
        ("4C / QS / 2D", ["lead 4C"], "", "takes you out of the game"),
        ("4C 2D / QS / 3D", ["lead 4C"], "", "leaves you only one suit to get rid of"),
        ("KC 2D 2S / QS / 3D", ["lead KC"], "", "gets rid of a whole suit"),
        ("KC AC 2S / QS / 3D", ["lead KC"], "", "shortens your hand"),
        ("4C / QS", ["pass"], STOCK, "keeps your hand as it is"),
        ("4C QS / 9C", ["lead QS"], STOCK, "hands Maija on, as nothing beats her"),
        ("4C 5C / QS", ["lead 4C 5C"], STOCK, "sheds low cards"),
        ("KC 2H / QS", ["lead KC"], STOCK, "keeps your only trump"),
        ("2H 3H / QS", ["lead 2H"], STOCK, "makes room to draw"),
        (
            "4C QS / 9C 2H",
            ["lead 4C", "beat 4C:9C"],
            STOCK,
            "wins the lead without spending a trump",
        ),
        ("4C QS / 9C 2H", ["lead 4C", "beat 4C:2H"], STOCK, "beats everything and wins the lead"),
        ("4C QS / 9C", ["lead QS", "take"], STOCK, "nothing beats Maija"),
        ("KC QS / 9C", ["lead KC", "take"], STOCK, "you have nothing to beat with"),
        ("4C KC QS / 9C", ["lead 4C KC", "beat 4C:9C"], STOCK, "beats as many cards as you can"),
        ("4H QS / 9H", ["lead 4H", "take"], STOCK, "gains you a trump"),
        ("4C QS / 2H 3H", ["lead 4C", "take"], STOCK, "keeps your trumps"),
        (
            "4C QS / AC",
            ["lead 4C", "take"],
            STOCK,
            "lengthens a suit that you can later lead all at once",
        ),
        ("4C 5C QS / KC AC", ["lead 4C 5C", "beat 4C:KC"], STOCK, "saves ♣A for later"),
    ],
)
def test_reasons(hands, moves, stock, reason):
    view = movers_view(position(hands, *moves[:-1], stock=stock, rules="duel"))
    assert reason_for(view, parse_move(moves[-1])) == reason


def test_a_forced_win_is_claimed_exactly_when_there_is_one():
    for game in (random_ending(seed, cards=5) for seed in range(20)):
        view = movers_view(game)
        for move in every_move(view):
            assert (reason_for(view, move) == "wins by force") == wins(game.play(move), view.seat)


def test_hidden_cards_never_change_a_hint():
    for seed in range(15):
        game = random_position(seed)
        assert hint(movers_view(reshuffled(game, Random(seed)))) == hint(movers_view(game))


def test_the_reason_is_in_the_players_language():
    set_language("fi")
    assert hint(movers_view(position("4C QS / 9C 2D"))).reason == "voitat varmasti"
