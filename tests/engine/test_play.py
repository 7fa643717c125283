"""Rules that the positions in tests/cli/test_replay.py leave open."""

import pytest

from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.notation import parse_card, parse_cards, parse_move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.engine.view import rebuild
from tests.positions import position


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["take"], "wrong_phase"),
        (["lead 2C", "lead 5C"], "wrong_phase"),
        (["lead 2C", "pass"], "wrong_phase"),
        (["lead 2C 2C"], "card_repeated"),
        (["lead 2C", "beat 2C:5C 2C:6C"], "card_repeated"),
        (["lead 2C", "beat 3C:5C"], "not_on_table"),
        (["lead 2C", "beat 2C:7C"], "not_in_hand"),
    ],
)
def test_illegal_moves_are_named(moves, code):
    with pytest.raises(IllegalMove) as refusal:
        position("2C 3C QS / 5C 6C", *moves)
    assert refusal.value.code == code


def test_a_defender_who_beats_with_their_last_card_hands_the_lead_on():
    state = position("2C QS / 9C / AD", "lead 2C", "beat 2C:9C").state
    assert (state.out, state.to_move, state.phase) == ((1,), 2, "lead")


def test_hands_refill_to_the_house_size():
    game = position("2C 3C / QS", "lead 2C", stock="2D 3D 4D 5D 6D 7D", rules=Rules(hand_size=6))
    assert game.view(0).hand == parse_cards("3C 2D 3D 4D 5D 6D")


def test_the_lead_limit_counts_the_hand_of_the_next_player_still_in():
    rules = Rules(lead_limit="defender_hand")
    game = position("2D / 3C 4C 5C / 6C 7C 8C QS", "lead 2D", "take", rules=rules)
    assert (game.state.to_move, game.view(2).largest_lead) == (2, 4)


def test_a_hidden_trump_outlasts_a_pass_and_shows_at_the_first_challenge():
    rules = Rules(trump_shown="first_lead", passing=True)
    passed = position("2C QS / 3C 4C", "pass", stock="2D 3D 4D 5D", turned="7H", rules=rules)
    assert (passed.view(1).trump, passed.view(1).turned) == (None, None)
    led = position(
        "2C QS / 3C 4C", "pass", "lead 3C", stock="2D 3D 4D 5D", turned="7H", rules=rules
    )
    assert (led.view(0).trump, led.view(0).turned) == ("H", parse_card("7H"))


def test_everyone_knows_taken_cards_and_the_turned_card_until_they_are_played():
    game = position("2C 3C / QS 4D", "lead 2C 3C", "take", turned="7H")
    assert game.view(None).known == (parse_cards("7H"), parse_cards("2C 3C"))
    game = position("2C 3C 2D / QS 4D", "lead 2C 3C", "take", "lead 7H", turned="7H")
    assert game.view(None).known == ((), parse_cards("2C 3C"))


@pytest.mark.parametrize("lead_limit", ["none", "defender_hand"])
def test_most_led_holds_whatever_else_limits_a_challenge(lead_limit):
    rules = Rules(most_led=5, lead_limit=lead_limit)
    game = position("2C 3C 4C 5C 6C 7C / QS 2D 3D 4D 5D 6D 7D", rules=rules)
    assert len(game.play(parse_move("lead 2C 3C 4C 5C 6C")).state.table) == 5
    with pytest.raises(IllegalMove, match="too_many_cards"):
        game.play(parse_move("lead 2C 3C 4C 5C 6C 7C"))


def test_whoever_resigns_loses_and_the_rest_rank_by_their_cards():
    game = position("2C / 9C 8C QS / AD KD / 3D", "lead 2C").resign(2)
    assert (game.over, game.resigned, game.state.loser, game.state.out) == (True, 2, 2, (0, 3, 1))
    assert all(rebuild(game.events(seat), seat) == game.view(seat) for seat in (None, 1, 2))
    assert not game.after(1).over


@pytest.mark.parametrize("seat", [0, 1])
def test_nobody_resigns_once_the_game_is_over_for_them(seat):
    game = position("2C / 9C QS / AD", "lead 2C")
    with pytest.raises(IllegalMove):
        game.resign(seat).resign(2)
