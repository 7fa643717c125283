import pytest

from mustamaija_tui.text.safe import printable

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", ["Äijä", "👨\u200d👩\u200d👧", "❤\ufe0f\u200d🔥", SCOTLAND])
def test_names_and_joined_emoji_stay_whole(name):
    assert printable(name) == name


def test_other_invisible_characters_are_shown_as_such():
    assert printable("a\u200db\x1b[2J\u202e👨\u200d\n\U000e0067") == "a?b?[2J?👨???"
