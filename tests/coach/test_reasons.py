from dataclasses import replace
from textwrap import wrap

import pytest

from mustamaija_tui.coach.chances import Candidate
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.language import speaking
from tests.bots.games import movers_view
from tests.coach.claims import CLAIMS, EVERY_RULE_SET, checked_pattern, pairs_of_moves, reason
from tests.positions import position

STOCK = "6D 7D 8D 10D JD 6S 7S 8S 9S 2C 3C 3H 4H"
RARE = [
    ("3D / QS", "", "lead 3D", "pass"),
    ("3D 4D 5D AC / 2H QS", "6D", "lead 3D 4D 5D", "lead AC"),
    ("4H QS / 9H 2S", STOCK[:8], "lead 4H", "take", "beat 4H:9H"),
    ("4C QS / 9C 2S", STOCK[:8], "lead QS", "lead 4C"),
    ("KC QS / AC 2S", STOCK, "lead KC", "take", "beat KC:AC"),
    ("4C 5C 6C QS / 2H 3H 2D", STOCK[:8], "lead 4C 5C 6C", "beat 4C:2H", "beat 4C:2H 5C:3H"),
    ("4C 5C KC QS / 9C 10C", STOCK[:8], "lead 4C 5C KC", "beat 4C:9C 5C:10C", "beat 4C:9C"),
]


def rare_pairs():
    """Pairs of moves whose claims random games seldom come to."""
    for hands, stock, *moves in RARE:
        game = position(
            hands, *moves[:-2], stock=stock, turned="5H" if stock else None, rules="duel"
        )
        yield game, *map(parse_move, moves[-2:])
    either_falls = position("9C 3D / 2H 3H 4H 4D QS", stock="10C 2S 3S 5D 6D 7D", turned="5H")
    yield either_falls, parse_move("lead 9C"), parse_move("lead 3D")
    last_draws = position("4C 5C 4D 5D 9S / QS 2S 3S 4S 5S 6S", stock="6D", turned="5H")
    yield last_draws, parse_move("lead 4C 5C"), parse_move("lead 9S")
    in_a_duel = replace(last_draws, rules=PRESETS["duel"])
    yield in_a_duel, parse_move("lead 4C 5C"), parse_move("pass")


def pairs_under_every_rule_set():
    met = set()
    for game, this, that in pairs_of_moves(seed=0):
        yield game, this, that
        met.add(game.rules)
        if len(met) == len(EVERY_RULE_SET):
            return


def test_every_claim_is_true_of_its_move_and_false_of_the_other_under_every_house_rule():
    met = set()
    for game, this, that in (*rare_pairs(), *pairs_under_every_rule_set()):
        met.add(checked_pattern(game, this, that))
        for language in ("en", "fi"):
            with speaking(language):
                assert len(wrap(reason(movers_view(game), this, that).sentence(), 78)) <= 2
    assert met - {None} == set(CLAIMS)


@pytest.mark.parametrize(
    ("hands", "moves", "other", "words"),
    [
        (
            "4C QS / KC 2H",
            "lead 4C, beat 4C:KC",
            "beat 4C:2H",
            "unlike beating ♣4 with ♥2, it saves ♥2 to trump with, and still beats as many",
        ),
        (
            "4C QS / 9C AC 2H",
            "lead 4C, beat 4C:9C",
            "beat 4C:AC",
            "unlike beating ♣4 with ♣A, it gives up less, and keeps ♣A to beat with",
        ),
        (
            "4C QS / 9C 2H",
            "lead 4C, beat 4C:9C",
            "take",
            "unlike taking all, it beats everything, and so wins the lead",
        ),
        (
            "4C QS / AH 2S",
            "lead 4C, take",
            "beat 4C:AH",
            "unlike beating ♣4 with ♥A, it saves ♥A for the ending, when a trump can win the lead",
        ),
        (
            "4C KD 2H / QS 2S",
            "lead 4C",
            "lead KD",
            "unlike leading ♦K, it gives up less, and keeps ♦K to beat with",
        ),
    ],
)
def test_the_likeliest_cause_is_told(hands, moves, other, words):
    *before, move = moves.split(", ")
    view = movers_view(position(hands, *before, stock=STOCK))
    assert reason(view, parse_move(move), parse_move(other)).words() == words


def test_a_longer_lead_is_not_said_to_avoid_a_card_that_is_in_it():
    view = movers_view(position("6C 7C QS / 8C 2D"))
    assert reason(view, parse_move("lead 6C 7C"), parse_move("lead 6C")).words() == (
        "unlike leading ♣6, it holds up against the defender's known cards, while ♣8 would beat ♣6"
    )


def test_a_reason_is_worded_when_it_is_shown():
    view = movers_view(position("4C QS / KC 2H", "lead 4C", stock=STOCK))
    why = reason(view, parse_move("beat 4C:KC"), parse_move("beat 4C:2H"))
    assert "saves 2 of hearts to trump" in why.words(card_words)
    with speaking("fi"):
        assert why.claim() == "yhtä moni kaatuu ja ♥2 säästyy"


def test_holding_maija_is_taught_when_she_was_led_and_not_at_every_turn():
    view = movers_view(position("4C 4D QS / 5S", stock=STOCK))
    moves = map(parse_move, ["lead 4C", "lead 4D", "lead QS"])
    club, diamond, maija = map(Candidate, moves, [0.6, 0.6, 0.4], [0.6, 0.6, 0.4])
    assert Reason.of(view, club, [maija]).claim().startswith("saves Maija for the ending")
    assert Reason.of(view, club, [diamond, maija]).words() == "leading ♦4 is just as good"


@pytest.mark.parametrize(
    ("other", "worth", "words"),
    [
        ("lead 4D", 0.58, "leading ♦4 is just as good"),
        ("lead 4D", 0.5, "it does better than leading ♦4 in trial games, for no simple reason"),
        ("lead KS", 0.58, "unlike leading ♠K, it gives up less, and keeps ♠K to beat with"),
    ],
)
def test_a_slight_gain_is_told_only_with_a_claim(other, worth, words):
    view = movers_view(position("4C 4D KS / QS 5S", stock="5C 5D 2S 3S 4S 6S 7S 8S 9S 10S 2H 3H"))
    hint = Candidate(parse_move("lead 4C"), 0.6, 0.6)
    assert Reason.of(view, hint, [Candidate(parse_move(other), worth, worth)]).words() == words


def test_the_coach_does_not_take_back_its_advice_where_collecting_would_pay():
    view = movers_view(position("4C QS / 9C 2D", "lead 4C", stock=STOCK))
    beat, take = parse_move("beat 4C:9C"), parse_move("take")
    why = Reason.of(view, Candidate(beat, 0.5, 0.5), [Candidate(take, 0.6, 0.6, off_style=True)])
    assert why.sentence() == (
        "It beats everything, and so wins the lead; taking all pays only if you keep taking, to "
        "hoard a huge hand."
    )


def test_two_long_leads_are_not_named_alike():
    view = movers_view(position("5C 6C 7C 8C 10C QC AC 2D / QS 2S", stock=STOCK))
    shorter = parse_move("lead 5C 6C 7C 8C 10C")
    six = reason(view, shorter, parse_move("lead 5C 6C 7C 8C 10C AC"))
    seven = reason(view, shorter, parse_move("lead 5C 6C 7C 8C 10C QC AC"))
    assert six.words().startswith("unlike leading ♣5 ♣6 ♣7 ♣8 ♣10 ♣A,")
    assert seven.words().startswith("unlike leading ♣5 ♣6 ♣7 ♣8 … ♣A,")


def test_the_cards_of_an_answer_are_named_in_the_order_of_what_they_beat():
    view = movers_view(position("4S 5S QS / AS 2H 2D", "lead 4S 5S", stock="6D 7D"))
    other = parse_move("beat 4S:AS 5S:2H")
    assert "beating ♠4 ♠5 with ♠A ♥2" in reason(view, parse_move("take"), other).words()


def test_a_lead_that_is_nearly_always_beaten_is_not_praised_for_its_safety():
    # The two clubs are taken in one deal of six, and the single club hardly ever.
    view = movers_view(position("4C 5C 9S / 2H 3H 6C 7C QS", stock="6D 7D 8D 9D"))
    claim = reason(view, parse_move("lead 4C 5C"), parse_move("lead 4C")).claim()
    assert claim
    assert "in 10" not in claim


def test_finnish_reasons_need_no_other_form_of_a_cards_name():
    view = movers_view(position("4C 4D QS / 5S", stock=STOCK))
    club = Candidate(parse_move("lead 4C"), 0.6, 0.6)
    diamond = Candidate(parse_move("lead 4D"), 0.6, 0.6)
    with speaking("fi"):
        words = Reason.of(view, club, [diamond]).words(card_words)
    assert words.startswith("yhtä hyvä siirto on lyödä ruutu")
