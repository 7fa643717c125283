"""A copy of the package learns a made-up Polish from a catalogue and a name, and nothing else."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.text.catalogue import PACKAGE

CATALOGUE = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n == 1 ? 0 : n < 5 ? 1 : 2);\n"

msgid "You have {n} card:"
msgid_plural "You have {n} cards:"
msgstr[0] "Masz {n} kartę:"
msgstr[1] "Masz {n} karty:"
msgstr[2] "Masz {n} kart:"

msgid "{whole}.{fraction}"
msgstr "{whole}'{fraction}"

msgid "Your answer:"
msgstr ""

#, fuzzy
msgid "Your challenge:"
msgstr "Zgadywanka:"
"""
TYPED = {
    "hand": "ręka",
    "clubs": "trefl trefle",
    "spades": "pik",
    "queen": "dama",
    "lead": "wyjdź",
    "take": "weź",
}
RECORD = {
    "format": 1,
    "rules": "traditional",
    "start": {"hands": ["2C 3C 4C 5C dama pik 2D", "3D 4D"], "trump": "H", "leader": 0},
    "moves": ["Wyjdź trefl 2", "wez"],
}


@pytest.fixture(scope="module")
def mustamaija(tmp_path_factory):
    root = tmp_path_factory.mktemp("polish")
    text = shutil.copytree(PACKAGE, root / PACKAGE.name) / "text"
    source = (text / "language.py").read_text("utf-8")
    (text / "language.py").write_text(source.replace('"Suomi"', '"Suomi", "pl": "Polski"'), "utf-8")
    words = (f'\nmsgctxt "typed"\nmsgid "{en}"\nmsgstr "{pl}"\n' for en, pl in TYPED.items())
    (text / "locale" / "pl.po").write_text(CATALOGUE + "".join(words), "utf-8")
    (root / "game.json").write_text(json.dumps(RECORD))

    def run(arguments, typed=""):
        return subprocess.run(
            [sys.executable, "-m", PACKAGE.name, *arguments.split()],
            cwd=root,
            env=os.environ | {"LANGUAGE": "pl_PL"},
            input=typed,
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout

    return run


def test_its_words_and_plurals_work_in_a_record_and_at_the_table(mustamaija):
    lines = "\nręka\ntrefle\nclear\nwyjdź dama pik\n\nweź\n\n"
    said = mustamaija("play --plain --from game.json", lines)
    assert said.count("Masz 5 kart:") == 2
    assert "Picked: 3 of clubs, 4 of clubs, 5 of clubs." in said
    assert "Player 2 takes Maija" in said
    assert "Masz 4 karty:" in said
    # Empty and fuzzy translations stay English.
    assert "Your answer:" in said
    assert "Your challenge:" in said


def test_numbers_get_its_decimal_sign(mustamaija):
    assert "100'0%" in mustamaija("arena beginner beginner --games 1 --jobs 1 --lang pl")
