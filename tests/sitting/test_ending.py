from dataclasses import replace

import pytest

from mustamaija_tui.engine.cards import DECK, MAIJA
from mustamaija_tui.engine.events import Answered, Challenged
from mustamaija_tui.sitting.ending import RetoldGame, best_moment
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


@pytest.mark.parametrize(
    ("losses", "seats", "emblem"),
    [
        ((1, 0, 1), [2], "veil"),
        ((1, 0, 1), [], "veil"),
        ((1, 0, 1), [0], "sun"),
        ((1, 0, 1), [1], "cup"),
    ],
)
def test_an_evenings_large_picture_tells_how_the_viewer_fared(losses, seats, emblem):
    ending = ending_of(record_of(THIRD_LOSES), seats, Match(losses, 2))
    assert ending.emblem == emblem
    assert ending.veiled.seat == 2


def test_one_lost_game_brings_maija_but_no_veil():
    ending = ending_of(record_of(THIRD_LOSES), [2], Match((0, 0, 0), 2))
    assert ending.emblem == "maija"
    assert ending.veiled is None


def answered(cards, beaten):
    """A challenge of so many cards, which the second seat beats or takes whole."""
    led = DECK[:cards]
    if beaten:
        return [Challenged(0, led), Answered(1, tuple(zip(led, DECK[cards:], strict=False)), ())]
    return [Challenged(0, led), Answered(1, (), led)]


HANDED_MAIJA = [Challenged(0, (MAIJA,)), Answered(1, (), (MAIJA,))]


@pytest.mark.parametrize(
    ("events", "told"),
    [
        (answered(5, beaten=False), ""),
        (answered(6, beaten=False), "In game 1, Eero had to pick up 6 cards."),
        (answered(4, beaten=True), ""),
        (answered(5, beaten=True), "In game 1, Eero beat 5 cards in one go."),
        (HANDED_MAIJA * 2, ""),
        (HANDED_MAIJA * 3, "In game 1, Eero was handed Maija 3 times."),
    ],
)
def test_only_a_rare_moment_is_retold(events, told):
    assert best_moment([RetoldGame(1, ["Aino", "Eero"], tuple(events))]) == told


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
