from collections import Counter

import pytest

from mustamaija_tui.engine.cards import Suit
from mustamaija_tui.engine.errors import BadStart
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import PRESETS, Rules
from tests.positions import position


def test_a_deal_number_gives_the_same_cards_in_every_release():
    start = Game.dealt(2026).start
    assert str(start.hands) == "((4C, 2D, 5H, QH, 2S), (3D, 5D, 7D, JH, 9S))"
    assert str(start.stock[:4]) == "(JS, 8D, 10S, 6D)"
    assert (str(start.turned), start.leader) == ("9C", 1)


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("hand_size", [5, 6])
def test_a_deal_uses_every_card_and_never_turns_a_spade(seats, hand_size):
    for seed in range(100):
        start = Game.dealt(seed, seats, Rules(hand_size=hand_size)).start
        assert [len(hand) for hand in start.hands] == [hand_size] * seats
        assert len(set(start.cards)) == 52
        assert start.turned.suit == start.trump != Suit.SPADES


def test_the_first_lead_goes_by_lot():
    leaders = Counter(Game.dealt(seed, 3).start.leader for seed in range(600))
    assert all(160 < leaders[seat] < 240 for seat in range(3))


def test_two_play_a_duel_and_more_the_traditional_game():
    assert Game.dealt(1, 2).rules == PRESETS["duel"]
    assert Game.dealt(1, 2).view(0).left_to_draw == 41
    assert Game.dealt(1, 3).rules == PRESETS["traditional"]


@pytest.mark.parametrize(
    ("hands", "options", "code"),
    [
        ("QS", {}, "seat_count"),
        ("QS/2C/3C/4C/5C/6C/7C", {}, "seat_count"),
        ("QS/", {}, "empty_hand"),
        ("QS 2C/2C", {}, "card_repeated"),
        ("QS/2C", {"stock": "QS"}, "card_repeated"),
        ("3C/2C", {}, "no_maija"),
        ("QS/2C", {"trump": "S"}, "spade_trump"),
        ("QS/2C", {"turned": "3C"}, "turned_suit"),
        ("QS/2C", {"leader": 2}, "leader"),
        ("QS/2C", {"leader": -1}, "leader"),
    ],
)
def test_impossible_starts_are_refused(hands, options, code):
    with pytest.raises(BadStart) as refusal:
        position(hands, **options)
    assert refusal.value.code == code
