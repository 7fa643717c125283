"""Faces and remarks."""

import tomllib
from dataclasses import replace
from random import Random
from statistics import mode

import pytest

from mustamaija_tui.engine.game import Game
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.sitting.talk import moods
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.games import Autosave, continue_game, latest_unfinished
from mustamaija_tui.storage.record import Match, Player
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.catalogues import FOLDER
from mustamaija_tui.text.language import LANGUAGES, speaking
from mustamaija_tui.text.players import CHARACTERS
from tests.people import called
from tests.plain.conftest import typing  # noqa: F401
from tests.positions import position, random_game, random_move, record_of, secret_cards

PLAYERS = [Player(""), Player("Fox", "casual"), Player("", "playful"), Player("", "master")]


def remarks_in(language):
    return tomllib.loads((FOLDER / f"remarks.{language}.toml").read_text("utf-8"))


def lengths(remarks):
    return {(voice, on): len(lines) for voice, its in remarks.items() for on, lines in its.items()}


def watched(game, viewer=0, **settings):
    """The faces and the remark before the first move, and after each."""
    table = Table(replace(new_game(PLAYERS), game=game.after(0)))
    sitting = Sitting.at(LocalClient(table, [viewer]), Settings(**settings))
    shown = [(moods(sitting.scene.position.view), sitting.scene.position.remark)]
    for step in game.steps:
        table.play(step.turn.seat, step.turn.move)
        shown.append((moods(sitting.scene.position.view), sitting.scene.position.remark))
    return shown


def with_secrets_shuffled(game, rng):
    """Another deal, in which the same moves are made and the table sees the same cards."""
    secret = sorted(secret_cards(game, None))
    other = dict(zip(secret, rng.sample(secret, len(secret)), strict=True))
    hands = tuple(tuple(other.get(card, card) for card in hand) for hand in game.start.hands)
    stock = tuple(other.get(card, card) for card in game.start.stock)
    return Game(game.rules, replace(game.start, hands=hands, stock=stock)).play_all(game.moves)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_character_has_short_lines_of_its_own_for_every_occasion(language):
    remarks = remarks_in(language)
    assert lengths(remarks) == lengths(remarks_in("en"))
    assert all(len(remarks[name]) == 6 for name in CHARACTERS)
    lines = [line for its in remarks.values() for lines in its.values() for line in lines]
    assert len(set(lines)) == len(lines)
    assert [line for line in lines if len(line) > 44] == []


def test_faces_follow_maija():
    moves = "lead QS", "take", "lead 3D", "beat 3D:9D", "lead 4C", "beat 4C:8C"
    game = position("QS 9D 4C / 8C 2D / 3D 5C 6C", *moves)
    assert moods(game.after(0).view(0)) == ["", "", ""]
    assert moods(game.after(2).view(None)) == ["smug", "startled", ""]
    assert moods(game.view(None)) == ["happy", "worried", ""]
    assert moods(game.resign(1).view(None)) == ["happy", "sad", "happy"]


@pytest.mark.parametrize("seed", range(12))
def test_deals_that_look_the_same_get_the_same_faces_and_remarks(seed):
    whole = random_game(seed, seats=4, rules=new_game(PLAYERS).game.rules)
    game = whole.after(len(whole.steps) * (1 + seed % 3) // 5)
    twin = with_secrets_shuffled(game, Random(seed))
    assert twin.start != game.start
    assert watched(twin) == watched(game) == watched(game, viewer=2)


def test_they_speak_now_and_then_unless_silenced():
    game = random_game(1, seats=4)
    said = {remark for _faces, remark in watched(game)} - {None}
    assert 2 < len(said) < len(game.steps) / 4
    assert not any(remark for _faces, remark in watched(game, remarks=False))


def test_a_remark_follows_the_language():
    sitting = Sitting.at(
        LocalClient(Table(record_of(position("2C / QS", "lead 2C"), "human", "casual")))
    )
    assert sitting.scene.position.remark.text in remarks_in("en")["Fox"]["loses"]
    with speaking("fi"):
        assert sitting.scene.position.remark.text in remarks_in("fi")["Fox"]["loses"]


def test_nothing_is_said_twice_in_an_evening_even_if_it_is_left_and_continued():
    rng, said = Random(3), []
    record = replace(new_game(PLAYERS, number=1), match=Match((0,) * 4, 6))
    table = Table(record, [Autosave()])
    for _game in range(5):
        sitting = Sitting.at(LocalClient(table))
        if table.game.over:
            sitting.act(Action("again"))
        while not table.game.over:
            seat = table.game.state.to_move
            table.play(seat, random_move(table.game.view(seat), rng))
            if sitting.scene.position.remark and sitting.scene.position.remark not in said[-1:]:
                said.append(sitting.scene.position.remark)
        record, autosave = continue_game(latest_unfinished(called())[0])
        table = Table(record, [autosave])
    assert len({remark.text for remark in said}) == len(said) > 10


@pytest.mark.parametrize("name", CHARACTERS)
def test_an_animal_that_loses_three_evenings_has_new_words_of_its_own_for_each_loss(name):
    animal = Player(name, CHARACTERS[name].level)
    players = (Player("Aino"), Player("Eero"), animal)
    said = []
    for _evening in range(3):
        record = replace(new_game(players, number=1), match=Match((0, 0, 0), 2))
        table = Table(record)
        sitting = Sitting.at(LocalClient(table))
        _phone = Sitting.at(LocalClient(table, [1]))  # It must not count the evening again.
        said.append(sitting.scene.position.remark.text)
        table.grant("resign", [2])
        said.append(sitting.scene.position.remark.text)
        sitting.act(Action("again"))
        table.grant("resign", [2])
        said.append(sitting.scene.position.remark.text)
    own = remarks_in("en")[name]
    assert sorted(said) == sorted(own["greets"] + own["loses"])


def test_three_whole_evenings_are_all_talkative_and_repeat_nothing():
    rng = Random(5)
    evenings = []
    for _evening in range(3):
        table = Table(replace(new_game(PLAYERS, number=1), match=Match((0,) * 4, 2)))
        sitting = Sitting.at(LocalClient(table))
        said = {sitting.scene.position.remark}
        while not table.record.score.decided:
            if table.game.over:
                sitting.act(Action("again"))
            seat = table.game.state.to_move
            table.play(seat, random_move(table.game.view(seat), rng))
            said.add(sitting.scene.position.remark)
        evenings.append({remark.text for remark in said if remark})
    assert min(map(len, evenings)) > 3
    assert len(set().union(*evenings)) == sum(map(len, evenings))


def test_a_damaged_count_of_evenings_silences_nobody():
    cache_folder().mkdir(parents=True, exist_ok=True)
    (cache_folder() / "evenings-heard.json").write_text('{"Fox": "many"')
    table = Table(replace(new_game(PLAYERS), match=Match((0,) * 4, 2)))
    assert Sitting.at(LocalClient(table)).scene.position.remark


@pytest.mark.parametrize("wanted", [True, False])
def test_plain_mode_passes_remarks_on(typing, wanted):  # noqa: F811
    save_settings(remarks=wanted)
    said = typing(["play", "--seed", 1], "resign|yes|no")
    assert said.count('Fox: "') >= 2 if wanted else 'Fox: "' not in said


@pytest.mark.parametrize(("seats", "led"), [(3, 1), (2, 3)])
def test_a_habit_shows_in_company_and_a_duel_is_played_straight(seats, led):
    hands = " / ".join(["3C 4C 5C 9H AH", "QS 2D 3D 4D 5D", "6D 7D 8D 9D 10D"][:seats])
    game = position(hands, stock="2S 3S 4S 5S 6S 7S 8S 9S 10S JS KS AS JD QD KD")
    players = (Player("Hedgehog", "learner"), *[Player("Aino")] * (seats - 1))
    tables = (Table(replace(record_of(game), players=players), seed=seed) for seed in range(20))
    assert mode(len(table.thinker()().cards) for table in tables) == led
