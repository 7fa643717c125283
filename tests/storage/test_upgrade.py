"""Data folders that earlier releases wrote, each with what its own `stats --json` printed."""

import json
import shutil
from dataclasses import replace

import pytest

from mustamaija_tui.bots import levels
from mustamaija_tui.cli import main
from mustamaija_tui.storage.games import (
    continue_game,
    delete_game,
    keep_game,
    latest_unfinished,
    stored_games,
)
from mustamaija_tui.storage.people import change_person
from mustamaija_tui.text.errors import Refusal
from tests.people import called
from tests.storage.records import SAMPLES, rated


@pytest.fixture
def stats(capsys):
    def printed():
        assert main(["stats", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return printed


@pytest.fixture
def install(home):
    def copy(release):
        shutil.copytree(SAMPLES / release / "games", home / "games")
        return {"ratings": []} | json.loads((SAMPLES / release / "stats.json").read_bytes())

    return copy


@pytest.mark.parametrize(
    ("release", "games"), [("first-release", 3), ("second-release", 6), ("third-release", 6)]
)
def test_games_and_statistics_are_as_they_were(install, stats, release, games):
    before = install(release)
    now = stats()
    for rating in (*before["ratings"], *now["ratings"]):
        del rating["rating"]  # Each release works the number out from the same rated games.
    assert ({name: now[name] for name in before}, len(stored_games())) == (before, games)


def test_old_rated_games_keep_their_worth_when_the_levels_change(install, stats, monkeypatch):
    install("second-release")
    monkeypatch.setattr(levels, "rating", lambda _level: 2000)
    ratings = {each["name"]: each["rating"] for each in stats()["ratings"]}
    assert ratings == {"Bo": 1071, "Äijä": 1254}


def test_an_old_unfinished_game_goes_on_as_practice(install, stats):
    install("second-release")
    before = stats()
    record, autosave = continue_game(latest_unfinished(called())[0])
    autosave.save(replace(record, game=record.game.resign(0)))
    assert (stats()["games"], stats()["ratings"]) == (before["games"] + 1, before["ratings"])


def test_an_old_rated_game_cannot_be_deleted(install):
    install("second-release")
    with pytest.raises(Refusal, match="rated game"):
        delete_game(stored_games()[-1])


def test_an_old_rating_moves_to_a_new_name_and_grows_there(install, stats):
    install("second-release")
    bo, aija = stats()["ratings"]
    change_person(called("äijä"), name="Aino")
    assert stats()["ratings"] == [aija | {"name": "Aino"}, bo]
    keep_game(rated())
    assert stats()["ratings"][0]["games"] == aija["games"] + 1


def test_two_old_spellings_become_one_person_with_the_rating_of_the_more_used(install, stats):
    install("second-release")
    _bo, aija = stats()["ratings"]
    for path in stored_games():
        path.write_bytes(path.read_bytes().replace(b'"Bo"', '"äijä"'.encode()))
    assert stats()["ratings"] == [aija | {"name": "äijä"}]
    assert sum(row["games"] for row in stats()["rows"] if row["name"] == "äijä") == 5
