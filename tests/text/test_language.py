import re
from collections import Counter

import pytest

from mustamaija_tui.text.language import _, locale_language, ngettext, set_language
from mustamaija_tui.text.numbers import percent
from tests.text.catalogue import source_messages, translations


def fields(text):
    return set(re.findall(r"\{\w+[^}]*\}|%\(\w+\)[sr]|%s", text))


def test_every_message_has_one_finnish_translation_and_none_is_left_over():
    assert Counter(message for message, _ in translations()) == Counter(list(source_messages()))


def test_translations_have_the_same_fields_and_are_what_the_game_shows():
    set_language("fi")
    for message, finnish in translations():
        if isinstance(message, str):
            assert _(message) == finnish != ""
            assert fields(finnish) == fields(message), message
        else:
            assert fields(finnish[1]) == fields(message[1]) >= fields(finnish[0]), message


def test_numbers_follow_the_language():
    assert percent(0.3421, 1) == "34.2%"
    set_language("fi")
    assert percent(0.3421, 1) == "34,2 %"


def test_plurals_follow_the_number():
    set_language("fi")
    counts = [ngettext("{n} card", "{n} cards", n) for n in (0, 1, 2)]
    assert counts == ["0 korttia", "1 kortti", "2 korttia"]


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "fi_FI.UTF-8"}, "fi"),
        ({"LANG": "fil_PH.UTF-8"}, "en"),
        ({"LANG": "fi_FI.UTF-8", "LC_ALL": "sv_SE"}, "en"),
        ({"LANGUAGE": "sv:fi"}, "fi"),
        ({"LANGUAGE": "en_GB:fi"}, "en"),
        ({"LANG": "Finnish_Finland.1252"}, "fi"),
        ({"LANG": "en_US", "LANGUAGE": "fi:en"}, "fi"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == language
