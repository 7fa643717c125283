from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.engine.cards import DECK
from mustamaija_tui.engine.errors import BadNotation
from mustamaija_tui.engine.moves import Answer, Lead
from mustamaija_tui.engine.notation import parse_card, parse_cards, parse_move, parse_suit
from mustamaija_tui.text.cards import card_sign, card_words
from mustamaija_tui.text.errors import explain
from mustamaija_tui.text.language import set_language

cards = st.sampled_from(DECK)
moves = st.lists(cards).map(tuple).map(Lead) | st.lists(st.tuples(cards, cards)).map(tuple).map(
    Answer
)

SPELLINGS = {
    "QS": ["qs", " Q S ", "♠Q", "Q♠", "♠\ufe0fQ", "SQ", "pata 12", "patarouva", "Musta Maija"],
    "10S": ["TS", "ts", "♠10", "ten of spades", "pata kymppi", "１０Ｓ"],
    "AH": ["HERTTA 1", "hertta 14", "hertta-ässä", "hertta assa", "♥1", "Ace of Hearts"],
    "JD": ["ruutu 11", "ruutujätkä", "ruutuja\u0308tka\u0308", "J♢", "\u200bJD\u00a0"],
}


@pytest.mark.parametrize(("card", "typed"), [(c, t) for c, ts in SPELLINGS.items() for t in ts])
def test_a_card_reads_the_same_however_it_is_spelt(card, typed):
    assert str(parse_card(typed)) == card


@pytest.mark.parametrize("language", ["en", "fi"])
@pytest.mark.parametrize("name", [str, card_sign, card_words])
def test_every_card_can_be_typed_as_it_is_shown(language, name):
    set_language(language)
    assert [parse_card(name(card).partition("(")[0]) for card in DECK] == list(DECK)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("  LEAD 4c,9c ", "lead 4C 9C"),
        ("lead: ♣4, ♣9.", "lead 4C 9C"),
        ("lyö risti 4 risti 9", "lead 4C 9C"),
        ("beat 4c : 5c, 9c : 2h", "beat 4C:5C 9C:2H"),
        ("beat ♣4 ← ♣5", "beat 4C:5C"),
        ("beat 4 of clubs with 5 of clubs", "beat 4C:5C"),
        ("kaada pata 1: hertta 2", "beat AS:2H"),
        ("Passaa", "pass"),
        ("take all", "take"),
        ("nosta kaikki", "take"),
    ],
)
def test_moves_as_people_type_them(typed, move):
    assert str(parse_move(typed)) == move


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "not_a_move"),
        ("lead", "not_a_move"),
        ("beat", "not_a_move"),
        ("4C", "not_a_move"),
        ("pass 4C", "not_a_move"),
        ("take 4C", "not_a_move"),
        ("lead 4", "not_a_card"),
        ("lead 15C", "not_a_card"),
        ("lead 1H", "not_a_card"),
        ("lead 4R", "ambiguous_suit"),
        ("beat 4C 5C", "not_a_pair"),
        ("beat 4C:5C:6C", "not_a_pair"),
        ("beat 4C:5C 9C", "not_a_pair"),
    ],
)
def test_what_is_unclear_is_refused_and_quoted(typed, code):
    with pytest.raises(BadNotation) as refused:
        parse_move(typed)
    assert refused.value.code == code
    assert f'"{typed}"' in explain(refused.value)


@given(moves)
def test_every_move_reads_back(move):
    assert parse_move(str(move)) == move


PIECES = ["lead", "beat", "take", " ", ":", ",", "1", "10", "q", "s", "♠", "pata", "of", "²", "\0"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_value_that_reads_back_or_a_refusal(text):
    for parse in (parse_move, parse_card, parse_suit):
        with suppress(BadNotation):
            value = parse(text)
            assert parse(str(value)) == value
    with suppress(BadNotation):
        assert set(parse_cards(text)) <= set(DECK)
