import json

from mustamaija_tui.cli import main
from mustamaija_tui.text.language import LANGUAGES


def test_levels_are_listed_weakest_first(capsys):
    assert main(["levels", "--json"]) == 0
    levels = json.loads(capsys.readouterr().out)["levels"]
    names, ratings = [level["name"] for level in levels], [level["rating"] for level in levels]
    original = ["beginner", "casual", "strong", "master"]
    assert [name for name in names if name in original] == original
    assert (names[0], names[-1]) == ("playful", "collector")
    assert ratings == sorted(set(ratings))
    assert len({level["about"] for level in levels}) == len(levels) >= 8


def test_each_level_fits_a_line_in_every_language(capsys):
    for language in LANGUAGES:
        assert main(["levels", "--lang", language]) == 0
        lines = capsys.readouterr().out.splitlines()
        assert lines[1].startswith("beginner")
        assert max(map(len, lines)) < 80
