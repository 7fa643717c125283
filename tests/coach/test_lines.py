from dataclasses import replace

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.difference import difference
from mustamaija_tui.coach.lines import Gain, LinePair
from mustamaija_tui.engine.notation import parse_move
from tests.coach.claims import EVERY_RULE_SET, check_imagined_deal
from tests.coach.test_analysis import THROWN, analysed
from tests.positions import position, random_game

NAMES = ["Aino", "Fox"]
RUBBISH = "2D 3D 5D 6D 7D 8D 2S 3S 4S 5S 6S 7S"


def pair(game, played, better):
    """The pair of lines that these moves make from the game's position."""
    lines = (game.play_all(map(parse_move, moves.split(", "))) for moves in (played, better))
    steps = [line.steps[len(game.steps) :] for line in lines]
    return LinePair.of(game.view(game.state.to_move), *steps)


def test_a_line_tells_what_followed_and_what_would_have():
    assert difference(analysed(THROWN).lines[2], NAMES) == (
        "Fox beats ♣4, and Aino is left with Maija; after the better move, Fox takes ♦3, and Aino "
        "gets out."
    )


def test_a_mistake_that_went_unpunished_is_shown_with_a_defence_that_does_not_slip():
    analysis = analysed(position("4C QS / 9C 2D", "lead 4C", "take", "lead QS"))
    assert difference(analysis.lines[0], NAMES) == "As the cards lay, Aino got out anyway."
    analysis.illustrate(0)
    deal = analysis.imagined[0]
    assert deal.supposition(NAMES) == "Imagine that nobody slips from here on."
    assert deal.lines.gain is Gain.ESCAPE


def test_trumps_that_are_drawn_are_no_gain_but_trumps_that_are_kept_are():
    game = position("4C 5C 9D 10D 9H / 2C 3C JS KS QS", stock=f"4D AH KH {RUBBISH}", turned="2H")
    drawn = pair(game, "lead 4C, take, lead 4D", "lead 4C 5C, take, lead 4D")
    assert drawn.gain is None
    kept = pair(game, "lead 9H, take, lead 4D", "lead 4C, take, lead 4D")
    assert difference(kept, NAMES).startswith("Aino gives up ♥9; after the better move, that")


def test_the_turned_trump_is_not_said_to_be_still_in_hand_when_it_was_drawn():
    game = position("3H 3C 4C JC 9D / 2C 5D JS KS QS", stock="2D 3D", turned="4H")
    lines = pair(game, "lead 3H, take, lead 9D", "lead 3C 4C JC, take, lead 9D")
    assert difference(lines, NAMES).startswith("Aino gives up ♥3; after the better move, that")


def test_a_card_that_the_better_move_picks_up_is_not_said_to_be_given_up_by_the_fault():
    game = position("KC 4C 9D 10D JD / AC 5C JS QS 4D", "lead KC", stock=RUBBISH, turned="2H")
    lines = pair(game, "beat KC:AC, lead 4D, take", "take, lead 9D, take")
    assert difference(lines, NAMES[::-1]).startswith("Aino gives up ♣A; after the better move")


def test_an_escape_is_told_by_the_kept_card_that_wins_a_lead():
    game = position("4C 5D 9H / 6C 10H 2S QS")
    played = "lead 9H, beat 9H:10H, lead 2S QS, take, lead 6C"
    better = "lead 4C, beat 4C:6C, lead 2S, beat 2S:9H, lead 5D"
    lines = pair(game, played, better)
    assert difference(replace(lines, answers=()), NAMES) == (
        "Aino is left with Maija; after the better move, Aino still has ♥9 to win a lead with, and "
        "gets out."
    )


def test_an_escape_is_told_by_the_kept_lead_that_has_to_be_taken():
    game = position("4C 5D QS / 2C 6D 9H")
    played = "lead QS, take, lead 4C, beat 4C:9H, lead 6D, take"
    better = "lead 4C, take, lead QS, take, lead 5D"
    lines = replace(pair(game, played, better), answers=(), gain=Gain.ESCAPE)
    assert difference(lines, NAMES).endswith("Fox later takes ♠Q, and Aino gets out.")


def test_a_card_that_is_led_and_comes_back_is_not_named_as_the_way_out():
    game = position("4C 5D 6D / 7D 2D QS 2S")
    better = "lead 4C, take, lead 5D, beat 5D:7D, lead 4C, take, lead 2D, beat 2D:6D, lead 4C"
    lines = replace(pair(game, "lead 5D, beat 5D:7D", better), answers=(), gain=Gain.ESCAPE)
    assert difference(lines, NAMES).endswith("Aino leads ♦5 next, and in the end gets out.")


def test_a_smaller_hand_is_told_by_the_cards_that_are_gone():
    game = position("4C 5C 9D 10D JD QD 9S 8S / 2C 3C JS KS QS", stock=RUBBISH, turned="2H")
    lines = pair(game, "lead 4C, take, lead 9S", "lead 4C 5C, take, lead 9S")
    assert difference(lines, NAMES) == (
        "Aino is still stuck with ♣5; after the better move, that card is gone."
    )


def test_a_bout_that_is_won_with_a_luckier_draw_is_no_gain():
    game = position("4C 5C 9D 10D JD / 9C 10C JS KS QS", stock=f"4D AS {RUBBISH}", turned="2H")
    played = "lead 4C, beat 4C:9C, lead JS, take"
    better = "lead 4C 5C, beat 4C:9C 5C:10C, lead JS, beat JS:AS"
    assert pair(game, played, better).gain is not Gain.BOUT


def test_every_imagined_deal_fits_what_the_player_had_seen_and_shows_a_gain():
    imagined = 0
    for seed, rules in enumerate(EVERY_RULE_SET[::9]):
        game = random_game(seed, 2 + seed % 3, rules)
        analysis = Analysis(game)
        for index in (0, 1, 4, 9, 14, len(game.steps) - 9):
            analysis.judge(index)
            analysis.illustrate(index)
            if analysis.imagined.get(index):
                check_imagined_deal(analysis, index)
                imagined += 1
    assert imagined >= 3
