from dataclasses import replace

import pytest

from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.record import GAMES_KEPT, Match
from mustamaija_tui.storage.record_format import record_from_json, record_to_json
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.errors import Refusal
from tests.positions import position, record_of

THIRD_LOSES = position("2C / 9C / QS 3D", "lead 2C", "beat 2C:9C")


def ending_of(record, seats, match=None):
    return Sitting.at(LocalClient(Table(replace(record, match=match)), seats)).scene.result.ending


@pytest.mark.parametrize(
    ("match", "seats", "mood", "headline"),
    [
        (None, [0], "escape", "Escaped!"),
        (None, [2], "loss", "Musta Maija"),
        (None, [], "loss", "Musta Maija"),
        (Match((1, 0, 1), 2), [1], "match", "Champion!"),
        (Match((1, 0, 1), 2), [0], "match", "Survived!"),
        (Match((0, 0, 1), 2), [1], "match", "Survived!"),
        (Match((1, 0, 1), 2), [2], "loss", "Musta Maija"),
    ],
)
def test_an_ending_is_told_from_the_players_side(match, seats, mood, headline):
    ending = ending_of(record_of(THIRD_LOSES), seats, match)
    assert (ending.mood, ending.headline) == (mood, headline)
    assert ending.ranking == ([1, 0, 2] if match and match.losses[0] else [0, 1, 2])


def test_with_no_you_a_computers_loss_is_cheered_neutrally():
    record = record_of(THIRD_LOSES, "human", "human", "casual")
    assert ending_of(record, []).headline == "Well played!"


def test_a_match_for_two_names_its_winner():
    record = record_of(position("2C / QS", "lead 2C"), "human:Aino", "human:Eino")
    assert ending_of(record, [], Match((0, 0), 1)).verdict == "The match is over: Aino wins it."


def test_a_resumed_match_keeps_its_games():
    played = replace(record_of(THIRD_LOSES), match=Match((1, 0, 1), 5, ((0, 1, 2),)))
    resumed = record_from_json(record_to_json(played))
    assert ending_of(resumed, [0], resumed.match).games == (None, (0, 1, 2), (0, 1, 2))


def test_only_the_latest_games_of_an_endless_match_are_listed():
    assert len(ending_of(record_of(THIRD_LOSES), [0], Match((10**9, 0, 0))).games) == GAMES_KEPT


@pytest.mark.parametrize("order", [[0, 1], [0, 1, 1], [0, 1, 3], [0, 1, 2, 2], "x"])
def test_a_finishing_order_must_name_each_seat_once(order):
    fields = record_to_json(record_of(THIRD_LOSES))
    with pytest.raises(Refusal, match="games"):
        record_from_json(fields | {"match": {"losses": [1, 0, 0], "games": [order]}})
