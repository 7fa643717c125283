"""The rules, position by position, as `replay --json` reports them."""

import json
import subprocess
import sys

import pytest

from mustamaija_tui.cli import main


def card_sets(hands):
    return [set(hand.split()) for hand in hands.split("/")]


class Replayed:
    def __init__(self, status, output):
        self.status, self.result, self.complaint = status, json.loads(output.out), output.err

    def gives(self, hands, *, table="", stock="", turned=None, out=(), **turn):
        """`turn` is `lead=`, `answer=` or `loser=` and a seat."""
        [(what, seat)] = turn.items()
        over = what == "loser"
        assert self.status == 0
        assert [set(hand) for hand in self.result.pop("hands")] == card_sets(hands)
        assert set(self.result.pop("table")) == set(table.split())
        assert self.result == {
            "phase": "over" if over else what,
            "to_move": None if over else seat,
            "stock": stock.split(),
            "turned": turned,
            "out": list(out),
            "loser": seat if over else None,
        }

    def fails(self, code, move):
        error = self.result["error"]
        assert (self.status, error["code"], error["move"]) == (1, code, move)
        assert error["message"] in self.complaint
        assert move is None or f"Move {move}: " in error["message"]


@pytest.fixture
def replay(tmp_path, capsys):
    """Hands are separated by slashes. Hearts are trump and seat 0 leads."""

    def run(hands, *moves, trump="H", stock="", turned=None, rules="traditional"):
        start = {"hands": [hand.split() for hand in hands.split("/")], "stock": stock.split()}
        start |= {"turned": turned, "trump": trump, "leader": 0}
        path = tmp_path / "game.json"
        path.write_text(json.dumps({"format": 1, "rules": rules, "start": start, "moves": moves}))
        return Replayed(main(["replay", str(path), "--json"]), capsys.readouterr())

    return run


class TestBeating:
    def test_a_jack_tops_a_seven_of_its_suit(self, replay):
        replay("7D QS / JD 3C", "lead 7D", "beat 7D:JD").gives("QS / 3C", lead=1)

    def test_a_small_trump_tops_a_bigger_spade(self, replay):
        replay("7S QS / 4D 3C", "lead 7S", "beat 7S:4D", trump="D").gives("QS / 3C", lead=1)

    def test_even_an_ace_falls_to_the_two_of_trumps(self, replay):
        replay("AC QS / 2H 3C", "lead AC", "beat AC:2H").gives("QS / 3C", lead=1)

    def test_an_ace_does_not_count_as_one(self, replay):
        replay("AC QS / 2C 3D", "lead AC", "beat AC:2C").fails("cannot_beat", 2)

    def test_rank_means_nothing_across_plain_suits(self, replay):
        replay("QH QS / KD 3C", "lead QH", "beat QH:KD", trump="C").fails("cannot_beat", 2)

    def test_between_trumps_rank_decides(self, replay):
        replay("9H QS / 3H 3C", "lead 9H", "beat 9H:3H").fails("cannot_beat", 2)

    def test_maija_is_useless_in_defence(self, replay):
        replay("2S 3D / QS 3C", "lead 2S", "beat 2S:QS").fails("maija_cannot_beat", 2)

    @pytest.mark.parametrize("ace", ["AS", "AH"])
    def test_no_ace_stops_maija(self, replay, ace):
        replay(f"QS 3D / {ace} 3C", "lead QS", f"beat QS:{ace}").fails("maija_unbeatable", 2)

    def test_a_card_cannot_cover_two(self, replay):
        replay("2C 3C QS / 9C 3D", "lead 2C 3C", "beat 2C:9C 3C:9C").fails("card_repeated", 2)

    def test_the_right_pairing_clears_the_table(self, replay):
        played = replay("5H 10H QS / 3C 9H 2D", "lead 5H 10H", "beat 5H:9H 10H:3C", trump="C")
        played.gives("QS / 2D", lead=1)

    def test_maija_does_not_shield_her_escort(self, replay):
        replay("QS 3S 2D / 5S 4D", "lead QS 3S", "beat 3S:5S").gives("2D / 4D QS", lead=0)


class TestBouts:
    def test_a_trump_cannot_join_another_suit_in_a_challenge(self, replay):
        replay("6S 6C 8D / QS 3C", "lead 6S 6C", trump="C").fails("mixed_suits", 1)

    def test_the_opponents_card_cannot_be_led(self, replay):
        replay("2H 10D 6C QC KS / QS 3C", "lead 3C", trump="C").fails("not_in_hand", 1)

    def test_the_leader_has_refilled_when_the_defender_is_asked(self, replay):
        defender = "6C 7C 8D 9D 2S"
        played = replay(f"2C 3C 4D 5D QS / {defender}", "lead 2C 3C", stock="AD KD JD", turned="7H")
        played.gives(
            f"4D 5D AD KD QS / {defender}", answer=1, table="2C 3C", stock="JD", turned="7H"
        )

    def test_taking_lets_the_only_opponent_lead_again(self, replay):
        played = replay("2H 10D QS / 6D JH 4S AH 6S", "lead 2H", "take", trump="C")
        played.gives("10D QS / 2H 4S 6D 6S AH JH", lead=0)

    def test_who_beats_only_some_picks_up_the_rest_and_is_skipped(self, replay):
        played = replay("2C 3C QC QS / 9C 3D 5S / AD", "lead 2C 3C QC", "beat 2C:9C")
        played.gives("QS / 3C 3D 5S QC / AD", lead=2)

    def test_a_full_defence_wins_the_lead(self, replay):
        hands = "3C 8C JC QS / 6C 9C AC 2D / AD"
        replay(hands, "lead 3C 8C JC", "beat 3C:6C 8C:9C JC:AC").gives("QS / 2D / AD", lead=1)

    def test_a_duel_allows_passing(self, replay):
        played = replay("2C QS / 3D 4D", "pass", turned="7H", rules="duel")
        played.gives("2C QS / 3D 4D", lead=1, turned="7H")

    def test_the_traditional_game_does_not(self, replay):
        replay("2C QS / 3D 4D", "pass").fails("pass_not_allowed", 1)

    def test_three_cards_may_be_led_at_a_hand_of_two(self, replay):
        played = replay("2C 3C 4C QS / 3D 4D", "lead 2C 3C 4C")
        played.gives("QS / 3D 4D", answer=1, table="2C 3C 4C")

    def test_a_house_rule_forbids_that(self, replay):
        limited = {"lead_limit": "defender_hand"}
        replay("2C 3C 4C QS / 3D 4D", "lead 2C 3C 4C", rules=limited).fails("too_many_cards", 1)

    def test_the_turned_card_follows_the_pile_into_a_hand(self, replay):
        played = replay("2C 3C QS / 3D 4D", "lead 2C 3C", stock="9D", turned="7H")
        played.gives("7H 9D QS / 3D 4D", answer=1, table="2C 3C")

    def test_nobody_draws_the_turned_card_in_a_duel(self, replay):
        played = replay("2C 3C QS / 3D 4D", "lead 2C 3C", stock="9D", turned="7H", rules="duel")
        played.gives("9D QS / 3D 4D", answer=1, table="2C 3C", turned="7H")


class TestEndings:
    def test_an_emptied_hand_refills_while_the_pile_lasts(self, replay):
        played = replay("2C / QS 3D", "lead 2C", stock="9D", turned="7H", rules="duel")
        played.gives("9D / 3D QS", answer=1, table="2C", turned="7H")

    def test_the_last_challenge_gets_no_answer(self, replay):
        replay("2C 3C / QS 9C", "lead 2C 3C").gives(" / 9C QS", loser=1, table="2C 3C", out=[0])

    def test_maija_on_the_table_belongs_to_the_defender(self, replay):
        replay("QS / AH KH", "lead QS").gives(" / AH KH", loser=1, table="QS", out=[0])

    def test_the_last_card_may_be_spent_in_defence(self, replay):
        replay("2C QS / 9C", "lead 2C", "beat 2C:9C").gives("QS / ", loser=0, out=[1])

    def test_players_rank_as_they_go_out(self, replay):
        played = replay("2C / 9C QS / AD", "lead 2C", "beat 2C:9C", "lead QS")
        played.gives(" / / AD", loser=2, table="QS", out=[0, 1])

    def test_a_challenge_goes_past_an_empty_seat(self, replay):
        played = replay("2C / 3D QS / AD 4S", "lead 2C", "take", "lead AD")
        played.gives(" / 2C 3D QS / 4S", answer=1, table="AD", out=[0])

    def test_a_finished_game_takes_no_more_moves(self, replay):
        replay("2C / QS 9C", "lead 2C", "take").fails("game_over", 2)


class TestFaultyRecords:
    @pytest.mark.parametrize(
        ("moves", "code"),
        [
            (["take"], "wrong_phase"),
            (["lead 2C", "beat 3C:9C"], "not_on_table"),
            (["lead 2C", "dance"], "bad_notation"),
            (["lead 2C", 7], "bad_notation"),
        ],
    )
    def test_the_move_at_fault_is_numbered(self, replay, moves, code):
        replay("2C 3C / QS 9C", *moves).fails(code, len(moves))

    def test_the_first_fault_is_the_one_reported(self, replay):
        replay("2C 3C / QS 9C", "lead 9C", "dance").fails("not_in_hand", 1)

    @pytest.mark.parametrize(
        "hands", ["QS 2C / 2C", "2C / 3C", "QS / ", "QS", "QS/2C/3C/4C/5C/6C/7C", "QS / 2X"]
    )
    def test_an_impossible_start_blames_no_move(self, replay, hands):
        replay(hands).fails("bad_record", None)

    @pytest.mark.parametrize("trump", [{"trump": "S"}, {"trump": "H", "turned": "7C"}])
    def test_so_does_an_impossible_trump(self, replay, trump):
        replay("QS / 2C", **trump).fails("bad_record", None)

    def test_a_missing_file_is_named(self, tmp_path, capsys):
        status = main(["replay", str(tmp_path / "gone.json"), "--json"])
        replayed = Replayed(status, capsys.readouterr())
        replayed.fails("bad_record", None)
        assert "gone.json: no such file" in replayed.complaint


def test_checking_a_record_loads_nothing_heavy(replay, tmp_path):
    replay("QS / 2C")
    command = [sys.executable, "-X", "importtime", "-m", "mustamaija_tui", "replay", "--json"]
    run = subprocess.run([*command, tmp_path / "game.json"], capture_output=True, check=True)
    loaded = {line.split()[-1] for line in run.stderr.decode().splitlines()}
    assert "mustamaija_tui.storage.record_file" in loaded
    assert not loaded & {"textual", "rich", "websockets"}
