from mustamaija_tui.storage.games import keep_game
from tests.positions import position, record_of
from tests.ui.gallery_study import THROWN_AWAY


def reviewing(typing, lines):
    keep_game(THROWN_AWAY)
    return typing([], f"h|1|r|{lines}")


def test_the_turning_point_is_asked_before_it_is_answered_and_the_moves_come_last(typing):
    said = reviewing(typing, "|||||||close")
    order = ["Move 7 cost the most.", "Moment 1 of 3", "Better:", "Moment 3 of 3", "Move 1 of 9."]
    places = [said.index(words) for words in order]
    assert places == sorted(places)


def test_a_moment_is_tried_again_and_then_answered(typing):
    tried, answered = reviewing(typing, "yritä|next|close").split("Solved on your own")
    assert "The move in the game was: lead 3 of clubs." in tried
    assert "Better:" in answered and "Better:" not in tried


def test_a_slip_of_the_keys_keeps_the_story_and_a_word_leads_to_the_moves(typing):
    said = reviewing(typing, "xyzzy|next|siirrot|2|close")
    assert "from 1 to 9" in said
    assert "Moment 2 of 3" in said
    assert "Move 2 of 9." in said


def test_a_moment_in_defence_tells_who_led_what(typing):
    game = position("4C AH / 2H / QS", "lead 4C", "take").resign(1)
    keep_game(record_of(game, "casual", "human", "casual"))
    asked = typing([], "h|1|r|table|close").split("Moment 1 of 1")[1]
    assert "4 of clubs" in asked
    assert "The move in the game: take all." in asked
