from dataclasses import replace

import pytest

from mustamaija_tui.storage.record import GAMES_KEPT, Match
from mustamaija_tui.storage.record_format import record_from_json, record_to_json
from mustamaija_tui.table.ending import ending_of
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.errors import Refusal
from tests.positions import position, record_of
from tests.table.watched import WatchedClient

THIRD_LOSES = position("2C / 9C / QS 3D", "lead 2C", "beat 2C:9C")


def client_of(match, seats):
    return WatchedClient(Table(replace(record_of(THIRD_LOSES), match=match)), seats)


@pytest.mark.parametrize(
    ("match", "seats", "mood", "headline"),
    [
        (None, [0], "escape", "Escaped!"),
        (None, [2], "loss", "Musta Maija"),
        (None, [], "loss", "Musta Maija"),
        (Match((1, 0, 1), 2), [1], "match", "Champion!"),
        (Match((1, 0, 1), 2), [0], "match", "Match over"),
        (Match((1, 0, 1), 2), [2], "loss", "Match lost"),
    ],
)
def test_an_ending_is_told_from_the_players_side(match, seats, mood, headline):
    ending = ending_of(client_of(match, seats))
    assert (ending.mood, ending.headline) == (mood, headline)
    assert ending.ranking == ([1, 0, 2] if match else [0, 1, 2])


def test_with_no_you_a_computers_loss_is_cheered_neutrally():
    record = record_of(THIRD_LOSES, "human", "human", "casual")
    assert ending_of(WatchedClient(Table(record), [])).headline == "Well played!"


def test_a_match_for_two_names_its_winner():
    record = record_of(position("2C / QS", "lead 2C"), "human:Aino", "human:Eino")
    client = WatchedClient(Table(replace(record, match=Match((0, 0), 1))), [])
    assert ending_of(client).verdict == "The match is over: Aino wins it."


def test_a_resumed_match_keeps_its_games_and_undo_takes_one_back():
    client = client_of(Match((1, 0, 0), 5), [0])
    client.repeat_deal()
    resumed = WatchedClient(Table(record_from_json(record_to_json(client.table.record))), [0])
    for step in THIRD_LOSES.steps:
        resumed.table.play(step.turn.seat, step.turn.move)
    assert resumed.games == (None, (0, 1, 2), (0, 1, 2))
    resumed.undo()
    assert resumed.games == (None, (0, 1, 2))


def test_only_the_latest_games_of_an_endless_match_are_listed():
    assert len(client_of(Match((10**9, 0, 0)), [0]).games) == GAMES_KEPT


@pytest.mark.parametrize("order", [[0, 1], [0, 1, 1], [0, 1, 3], [0, 1, 2, 2], "x"])
def test_a_finishing_order_must_name_each_seat_once(order):
    fields = record_to_json(record_of(THIRD_LOSES))
    with pytest.raises(Refusal, match="games"):
        record_from_json(fields | {"match": {"losses": [1, 0, 0], "games": [order]}})
