import asyncio
import re
from collections import Counter

import pytest

from mustamaija_tui.text.language import (
    _,
    locale_language,
    ngettext,
    percent,
    set_language,
    speaking,
)
from mustamaija_tui.threads import off_thread
from tests.text.catalogue import TRANSLATED, keys, source_messages, translations


def forms(text):
    return [text] if isinstance(text, str) else text


def fields(text):
    return set(re.findall(r"\{\w+[^}]*\}|%\(\w+\)[sr]|%s", text))


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated(language):
    done = (each for each in translations(language) if all(forms(each.string)) and not each.fuzzy)
    assert set(keys(source_messages())) - set(keys(done)) == set()


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_unused(language):
    assert Counter(keys(translations(language))) - Counter(keys(source_messages())) == Counter()


@pytest.mark.parametrize("language", TRANSLATED)
def test_translations_have_the_same_fields(language):
    for message in translations(language):
        english, (*fewer, most) = forms(message.id)[-1], forms(message.string)
        assert fields(most) == fields(english), english
        assert all(fields(form) <= fields(english) for form in fewer), english


async def test_each_task_can_speak_its_own_language():
    async def word(language):
        with speaking(language):
            await asyncio.sleep(0)
            return _("Quit")

    assert await asyncio.gather(word("fi"), word("en")) == ["Lopeta", "Quit"]
    assert _("Quit") == "Quit"
    set_language("fi")
    assert await off_thread(lambda: _("Quit")) == "Lopeta"


def test_numbers_follow_the_language():
    assert percent(0.3421, 1) == "34.2%"
    set_language("fi")
    assert percent(0.3421, 1) == "34,2 %"


def test_plurals_follow_the_number():
    set_language("fi")
    counts = [ngettext("You have {n} card:", "You have {n} cards:", n) for n in (0, 1, 2)]
    assert counts == [f"Sinulla on {cards}:" for cards in ("0 korttia", "1 kortti", "2 korttia")]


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
