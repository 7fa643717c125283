from itertools import product
from random import Random

import pytest

from mustamaija_tui.bots.levels import LEVELS, level
from mustamaija_tui.bots.repetition import is_looping
from mustamaija_tui.bots.search import Searcher
from mustamaija_tui.engine.cards import DECK, MAIJA, Suit, without
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import OPTIONS, PRESETS, SEAT_COUNTS, Rules
from tests.bots.games import (
    late_position,
    movers_view,
    played_out,
    random_position,
    reshuffled,
    wins,
)
from tests.positions import position

HOUSE_RULES = [
    Rules(**dict(zip(OPTIONS, values, strict=True))) for values in product(*OPTIONS.values())
]


def choice(name, game):
    return str(level(name)(movers_view(game), Random(0)))


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_mixed_tables_finish_under_every_house_rule(seats):
    def mixed(view, rng):
        """The levels that search are slow, so each plays only now and then."""
        return level(rng.choice(LEVELS if rng.random() < 0.1 else LEVELS[:6]))(view, rng)

    for seed, rules in list(enumerate(HOUSE_RULES))[seats % 5 :: 5]:
        assert played_out(Game.dealt(seed, seats, rules), mixed).over


@pytest.mark.parametrize("name", LEVELS)
def test_moves_are_legal_and_blind_to_hidden_cards(name):
    changed = 0
    for seed in range(10):
        game = random_position(seed)
        other = reshuffled(game, Random(seed))
        changed += other.state != game.state
        chosen = choice(name, game)
        game.play(parse_move(chosen))
        assert choice(name, other) == chosen
    assert changed >= 5


def test_the_late_search_is_blind_to_hidden_cards():
    games = [late_position(seed) for seed in range(6)]
    others = [reshuffled(game, Random(0)) for game in games]
    assert sum(game.state != other.state for game, other in zip(games, others, strict=True)) >= 4
    assert [choice("master", game) for game in games] == [choice("master", o) for o in others]


def test_master_finds_a_late_win_that_its_network_misses():
    hidden = {"7S", "JD", "4S", "9H"}
    deals = [
        position("2S 5D 10S QS / " + " ".join(sorted(hidden - {c})), stock=c)
        for c in sorted(hidden)
    ]
    view = movers_view(deals[0])
    favourite = Searcher()(view, Random(0))
    chosen = level("master")(view, Random(0))
    assert all(wins(deal.play(chosen), 0) for deal in deals)
    assert not all(wins(deal.play(favourite), 0) for deal in deals)


@pytest.mark.parametrize("name", ["strong", "master"])
def test_searchers_lead_before_trump_is_shown(name):
    rules = Rules(trump_shown="first_lead")
    for game in Game.dealt(1, 3, rules), position("4C 9D QS / 5C 2H", rules=rules):
        assert movers_view(game).trump is None
        check_move(movers_view(game), parse_move(choice(name, game)))


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("moves", [(), ("lead 2C 3C 4C 5C 6C 7C 8C",)])
def test_huge_hands_are_no_trouble(name, moves):
    small = (*DECK[:7], MAIJA) if moves else (DECK[5], DECK[20])
    start = Start((small, without(DECK, small)), (), None, Suit.HEARTS, 0 if moves else 1)
    game = Game(PRESETS["duel"], start).play_all(map(parse_move, moves))
    check_move(movers_view(game), parse_move(choice(name, game)))


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("leader", range(3))
def test_the_looping_position_ends(name, leader):
    game = position("KD 8S / JH QH / 10D QS", trump="C", leader=leader)
    assert played_out(game, level(name), most_moves=200).over


def test_a_lead_that_keeps_coming_back_is_a_loop():
    lap = ["lead 8S", "take", "lead QS", "take", "lead 8S", "take"]
    lap += ["lead QS", "take", "lead 8S", "take", "lead QS", "take"]
    hands = "KD 8S / JH QH / 10D QS"
    eight = parse_move("lead 8S")
    assert not is_looping(movers_view(position(hands, *lap, trump="C")), eight)
    assert is_looping(movers_view(position(hands, *lap, *lap, trump="C")), eight)


@pytest.mark.parametrize("name", LEVELS)
def test_a_game_is_short_even_against_one_who_only_passes_and_takes(name):
    def bot(view, rng):
        idle = parse_move("pass" if view.phase == "lead" else "take")
        return idle if view.seat else level(name)(view, rng)

    assert played_out(Game.dealt(3), bot, most_moves=120).over


def test_beginner_beats_in_suit_and_fills_in_with_trumps():
    game = position("5H 10H QS / 9H 3C 4C 2D", "lead 5H 10H", trump="C")
    assert choice("beginner", game) == "beat 5H:9H 10H:3C"


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        ("3C 4C AC 2H 9D / QS", [], "lead 3C 4C"),
        ("3S QS 5C 2H KD / 2C", [], "lead 3S QS"),
        ("KC QS / AH 2C 3D", ["lead KC"], "take"),
        ("4C QS / 5C KC 3D", ["lead 4C"], "beat 4C:5C"),
    ],
)
def test_casual_sheds_rubbish_and_saves_trumps(hands, moves, expected):
    game = position(hands, *moves, stock="6D 7D 8D 10D JD 6S 7S 8S 9S")
    assert choice("casual", game) == expected


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="wizard"):
        level("wizard")
