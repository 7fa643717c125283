from dataclasses import replace

import pytest

from mustamaija_tui.storage.record import Match, Player
from mustamaija_tui.table import dealing
from mustamaija_tui.text.errors import Refusal
from tests.positions import position, random_game, record_of
from tests.storage.records import PLAYERS

LOST_BY_1 = position("2C / QS", "lead 2C")


def test_the_first_lead_moves_one_seat_on_and_the_number_still_gives_the_deal():
    record = record_of(random_game(1, seats=4))
    for _ in range(5):
        last, record = record, dealing.next_game(record)
        assert record.game.start.leader == (last.game.start.leader + 1) % 4
        assert dealing.matches_its_number(record)


def test_a_match_keeps_score_and_starts_over_once_decided():
    first = replace(record_of(LOST_BY_1), match=Match((1, 0), target=2))
    second = dealing.next_game(first)
    assert second.match == Match((1, 1), 2)
    second = replace(second, game=LOST_BY_1)
    assert second.score.decided
    assert dealing.next_game(second).match == Match((0, 0), 2)


def test_a_deal_played_again_is_the_matchs_next_game_and_a_branch_is_beside_the_match():
    last = replace(record_of(LOST_BY_1), match=Match((1, 0), target=3))
    assert dealing.same_deal(last).match == Match((1, 1), 3)
    assert dealing.same_deal(last, swap_seats=True).match == Match((1, 1), 3)
    assert dealing.play_on(last, 0).match is None


def test_swapping_seats_trades_hands_and_lead_and_is_counted_apart():
    swapped = dealing.same_deal(record_of(LOST_BY_1), swap_seats=True)
    assert swapped.game == position("QS / 2C", leader=1)
    assert swapped.assisted


def test_playing_on_can_take_over_a_computers_seat():
    record = record_of(random_game(1, seats=2), "casual", "master")
    branch = dealing.play_on(record, 5, seat=1)
    assert branch.game == record.game.after(5)
    assert [player.kind for player in branch.players] == ["casual", "human"]


def test_the_next_level_replaces_only_the_computers():
    last = record_of(random_game(1, seats=3), "human:Aino", "casual", "beginner")
    record = dealing.at_level(last, "strong")
    assert [player.kind for player in record.players] == ["human", "strong", "strong"]
    assert (record.players[0].name, record.game.rules) == ("Aino", last.game.rules)


def test_a_secret_deal_has_no_number():
    assert dealing.new_game([Player("A"), Player("B")], number=5, secret=True).deal is None


def test_only_fresh_deals_after_a_rated_game_are_rated():
    first = dealing.rated_game(PLAYERS, target=2)
    last = replace(first, game=first.game.resign(0))
    for record in (first, dealing.next_game(last), dealing.at_level(last, "strong")):
        assert (record.rated, record.deal, record.match.target) == (True, None, 2)
    for record in (dealing.same_deal(last), dealing.play_on(last, 0), dealing.practice_from(last)):
        assert not record.counts_for_rating
        assert record.game_id != last.game_id
    assert dealing.same_deal(last).match is None


@pytest.mark.parametrize("kinds", ["human human casual", "human exec", "casual casual"])
def test_a_rated_game_is_one_person_against_levels(kinds):
    with pytest.raises(Refusal, match="one person against"):
        dealing.rated_game([Player("", kind) for kind in kinds.split()])


def test_a_branch_at_a_computers_move_leaves_the_seat_to_the_computer():
    last = record_of(position("2C 3C QS / 9C 4D", "lead 2C", "take"), "human", "casual")
    assert dealing.play_on(last, 1).players == last.players
