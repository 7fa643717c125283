"""The game is told in Finnish as it is at a card table, with cards and numbers inflected."""

import re

import pytest

from mustamaija_tui.engine.cards import DECK, MAIJA
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.sitting.situation import Moment
from mustamaija_tui.text.cards import card_sign, card_words, move_text, told_pair_list
from mustamaija_tui.text.inflection import count_in_sentence, in_game_number
from mustamaija_tui.text.language import speaking
from mustamaija_tui.text.narration import Narrator
from tests.positions import position
from tests.text.catalogue import translations

NAMES = ["Aino", "Kettu"]


def told(name_card):
    game = position("3C JC 2D / 5H 9H QS", "lead 3C JC", "beat 3C:5H JC:9H", "lead QS")
    events = [step.events[0] for step in game.steps]
    with speaking("fi"):
        return Narrator(NAMES, 0, name_card).tell(*events)


def test_signs_get_their_endings():
    assert told(card_sign) == [
        "Lyöt ♣3 ♣J.",
        "Kettu kaataa ♣3:n ♥5:lla, ♣J:n ♥9:llä.",
        "Kettu lyö ♠Q.",
    ]


def test_words_are_inflected():
    assert told(card_words) == [
        "Lyöt ristikolmosen, ristijätkän.",
        "Kettu kaataa ristikolmosen herttaviitosella, ristijätkän herttaysillä.",
        "Kettu lyö Maijan (patarouvan).",
    ]


def test_a_command_leaves_the_beaten_card_as_it_is():
    with speaking("fi"):
        assert move_text(parse_move("beat 3C:10H")) == "kaada ♣3 ♥10:llä"


@pytest.mark.parametrize("name", [card_sign, card_words])
def test_english_has_one_form_for_every_card(name):
    for card in set(DECK) - {MAIJA}:
        assert told_pair_list(((card, card),), name) == f"{name(card)} with {name(card)}"


def test_places_and_small_numbers_are_words():
    with speaking("fi"):
        assert Moment("out", 1, 3).text(Narrator(NAMES, 0)) == "Kettu pääsi pois kolmantena!"
        assert [in_game_number(3), in_game_number(11)] == ["Kolmannessa", "11."]
        assert [count_in_sentence(2), count_in_sentence(13)] == ["kaksi", "13"]


def test_every_list_of_forms_is_as_long_as_the_english_one():
    for message in translations("fi"):
        if message.context and re.match(r"\d", message.id):
            assert len(message.string.split()) == len(message.id.split()), message.id


@pytest.mark.parametrize(
    "stilted", [r"kortilla [{♣♦♥♠]", r"kortin \{card", r"sijalle", r"[Ss]inä vastaat", r"\b[Ll]oki"]
)
def test_no_message_talks_round_an_ending_or_like_a_computer(stilted):
    texts = [str(message.string) for message in translations("fi")]
    assert [text for text in texts if re.search(stilted, text)] == []
