import pytest

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.storage.record import Player, with_default_names
from mustamaija_tui.text.language import LANGUAGES, speaking
from mustamaija_tui.text.players import CHARACTERS, player_names, seat_labels


@pytest.mark.parametrize("language", LANGUAGES)
def test_computers_have_short_names_of_their_own(language):
    with speaking(language):
        alone = [player_names(with_default_names([Player("", level)]))[0] for level in LEVELS]
        alike = player_names(with_default_names([Player("", "casual")] * 6))
    assert (len(set(alone)), len(set(alike))) == (len(LEVELS), 6)
    assert all(name.isalpha() and len(name) <= 8 for name in alone)


@pytest.mark.parametrize("level", LEVELS)
def test_an_animal_has_one_level_however_many_of_that_level_sit_down(level):
    labels = seat_labels(with_default_names([Player("", level)] * 6))
    assert {CHARACTERS[label.animal].level for label in labels} == {level}


def test_a_record_names_an_animal_in_english_and_only_at_its_own_level():
    players = [Player("Otter", "learner"), Player("Otter", "master"), Player("Bear")]
    with speaking("fi"):
        assert player_names(players) == ["Saukko", "Otter", "Bear"]


def test_only_a_computer_with_a_default_name_is_an_animal():
    stored = [("Master", "human"), ("Fox", "human"), ("Casual 3", "casual"), ("Kalle", "strong")]
    labels = seat_labels([Player(*each) for each in [*stored, ("Collector", "collector")]])
    assert [label.with_level for label in labels] == [
        *("Master", "Fox", "Bear (Casual)", "Kalle (Strong)", "Hamster (Collector)")
    ]
    assert len({label.sign for label in labels}) == 5


@pytest.mark.parametrize("names", [["B 3", "B", "B"], ["B", "B", "B 1", "B 2", "B 2"], ["B"] * 6])
def test_names_at_one_table_are_distinct(names):
    shown = player_names(list(map(Player, names)))
    assert len(set(shown)) == len(names)
    assert all(map(str.startswith, shown, names))
