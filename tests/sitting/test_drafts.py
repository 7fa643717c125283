import pytest

from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.notation import parse_card as card
from mustamaija_tui.engine.notation import parse_cards
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting.drafts import draft_for
from tests.positions import position


def picked(draft, cards):
    for each in parse_cards(cards):
        draft = draft.pick(each)
    return draft


@pytest.fixture
def lead():
    return draft_for(position("2C 3C 4C 5D QS / 6C 7C").view(0))


@pytest.fixture
def answer():
    return draft_for(position("5H 10H 2D / 3C 9H 2H KD QS", "lead 5H 10H", trump="C").view(1))


def test_there_is_no_draft_out_of_turn():
    game = position("2C / QS")
    assert draft_for(game.view(1)) is draft_for(game.view(None)) is None


def test_picking_again_puts_a_card_back(lead):
    assert str(picked(lead, "4C 2C 3C 2C").move) == "lead 3C 4C"
    assert str(picked(lead, "4C 2C").take_back().move) == "lead 4C"


def test_once_a_suit_is_chosen_the_others_cannot_be_played(lead):
    assert not lead.unplayable
    assert picked(lead, "2C").unplayable == set(parse_cards("5D QS"))


def test_a_whole_suit_is_picked_in_place_of_another(lead):
    clubs = picked(lead, "5D").pick_suit("C")
    assert str(clubs.move) == "lead 2C 3C 4C"
    assert clubs.pick_suit("C") == clubs


def test_a_whole_suit_stops_at_the_lead_limit():
    game = position("2C 3C 4C QS / 6C 7C", rules=Rules(lead_limit="defender_hand"))
    draft = draft_for(game.view(0)).pick_suit("C")
    assert str(draft.move) == "lead 2C 3C"
    assert card("4C") in draft.unplayable


@pytest.mark.parametrize("order", ["3C 9H", "9H 3C"])
def test_obvious_targets_find_the_full_defence_in_either_order(answer, order):
    assert picked(answer, order).move == answer.cheapest().move
    assert str(answer.cheapest().move) == "beat 5H:9H 10H:3C"


def test_a_pair_can_be_changed_and_undone(answer):
    trumped = answer.aim(card("5H")).pick(card("3C"))
    assert (str(trumped.move), trumped.taken) == ("beat 5H:3C", parse_cards("10H"))
    assert str(trumped.aim(card("5H")).pick(card("9H")).move) == "beat 5H:9H"
    assert str(trumped.aim(card("10H")).pick(card("3C")).move) == "beat 10H:3C"
    assert trumped.pick(card("3C")) == trumped.take_back() == answer


def test_backing_out_lets_go_of_the_target_before_the_pairs(answer):
    paired = picked(answer, "9H").settle()
    assert paired.aim(card("10H")).back_out() == paired
    assert paired.back_out() == answer


def test_a_target_narrows_what_can_be_played(answer):
    assert answer.unplayable == set(parse_cards("2H KD QS"))
    assert answer.aim(card("10H")).unplayable == set(parse_cards("9H 2H KD QS"))


@pytest.mark.parametrize(
    ("name", "code"), [("2H", "cannot_beat"), ("KD", "cannot_beat"), ("QS", "maija_cannot_beat")]
)
def test_a_card_that_beats_nothing_is_refused(answer, name, code):
    with pytest.raises(IllegalMove) as refusal:
        answer.pick(card(name))
    assert refusal.value.code == code


def test_a_card_with_nowhere_else_to_go_pushes_another_on(answer):
    trumped = answer.aim(card("5H")).pick(card("3C"))
    assert str(trumped.pick(card("9H")).move) == "beat 5H:9H 10H:3C"
    assert str(trumped.aim(card("5H")).pick(card("9H")).move) == "beat 5H:9H"


def test_a_led_card_that_is_too_high_for_the_loose_card_is_refused(answer):
    with pytest.raises(IllegalMove) as refusal:
        picked(answer, "9H").aim(card("10H"))
    assert refusal.value.cards == parse_cards("10H 9H")


@pytest.mark.parametrize(
    ("picks", "move"),
    [
        ("8S", "7S:8S"),
        ("8S 3H 2S", "2S:3H 7S:8S"),
        ("2S AS 8S 2S", "2S:8S"),
        ("2S AS 8S 7S", "2S:AS 7S:8S"),
        ("3H 2S 8S 7S", "2S:3H 7S:8S"),
        ("2S 3H 7S 8S", "2S:3H 7S:8S"),
        ("3H 2S 10S AS", "2S:3H 10S:AS"),
        ("AS 2S 8S", "2S:AS 7S:8S"),
        ("10S AS 7S 8S 2S 3S 3H 2S", "2S:3H 7S:8S 10S:AS"),
        ("10S AS 7S 8S 2S 3S 3H 3H", "2S:3S 7S:8S 10S:AS"),
    ],
)
def test_two_picks_in_either_order_make_a_pair(picks, move):
    draft = draft_for(position("2S 7S 10S QS / 3S 8S AS 3H", "lead 2S 7S 10S", trump="H").view(1))
    for each in parse_cards(picks):
        draft = draft.aim(each) if each in draft.view.table else draft.pick(each)
    assert str(draft.move) == f"beat {move}"
