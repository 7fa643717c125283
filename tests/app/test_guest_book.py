"""The guest book and the History behind it, on the screen and in plain mode."""

from dataclasses import replace

import pytest

from mustamaija_tui.app.history import read_history
from mustamaija_tui.app.people import People
from mustamaija_tui.sitting.ending import Ending
from mustamaija_tui.sitting.standings_news import standings_lines
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.people import change_person, roster
from mustamaija_tui.storage.record import Match, Player, Record
from mustamaija_tui.storage.settings import Settings, UnsavedPreferences
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.storage.standings import standings_news
from mustamaija_tui.table.dealing import new_game, next_game
from tests.app.visitors import at_the_screen, in_lines
from tests.positions import position
from tests.storage.evenings import FAMILY, lost_by, play_evening
from tests.storage.records import finished, unfinished
from tests.ui.driver import using


def history(name="Aino"):
    return read_history(roster().called(name))


def standings():
    return [(each.person.name, each.evenings, each.veils) for each in history().book.standings]


def hosted_evening_with_a_change_of_seat():
    """Mummo loses the first game, and Ukki takes over her seat and loses the second."""
    first = lost_by(new_game([Player("Aino"), Player("Mummo"), FAMILY[2]], target=2), 1)
    second = lost_by(next_game(first), 1)
    keep_game(first, hosted=True)
    keep_game(replace(second, players=(Player("Aino"), Player("Ukki"), FAMILY[2])), hosted=True)


@pytest.mark.parametrize("visit", [at_the_screen, in_lines])
async def test_the_history_opens_on_the_book_and_leads_to_an_evenings_games(
    visit, monkeypatch, capsys
):
    save_settings(name="Aino", offer_tutorial=False)
    play_evening([1, 0, 1], stop="sauna")
    async with visit(monkeypatch, capsys) as visitor:
        await visitor.choose("h")
        for told in ("Guest book: 1 evening", "The sauna", "Musta Maija: Eero"):
            assert told in visitor.text
        assert "Losses: Fox 0, Aino 1, Eero 2." in visitor.text
        await visitor.choose("enter" if visit is at_the_screen else "1")
        assert all(f"Game {number}" in visitor.text for number in (1, 2, 3))
        await visitor.choose("c")
        assert "That evening is over." in visitor.text
        await visitor.choose("d")
        await visitor.answer(yes=True)
    assert stored_games() == []


async def test_the_mouse_alone_turns_the_tabs_and_opens_an_evening(home):
    play_evening([1, 1])
    keep_game(finished(players=(Player("Ukki"), FAMILY[2])))
    async with using(name="Aino") as person:
        await person.press("h")
        await person.click("All games")
        assert "Ukki won" in person.text
        await person.click((person.lines[1].index("Eero"), 1))
        assert "Ukki won" not in person.text
        assert "Eero: 1 evening, Musta Maija once." in person.text
        await person.click("Eero got the veil")
        assert "Game 2" in person.text
        await person.click("Export")
        assert len(list((home / "exports").iterdir())) == 2
        await person.click("Close")
        assert "Game 2" not in person.text


async def test_a_long_history_is_read_in_the_background(monkeypatch):
    monkeypatch.setattr("mustamaija_tui.app.history._FEW_FILES", 0)
    play_evening([1, 1])
    async with using() as person:
        await person.press("h")
        await person.wait_for("Musta Maija: Eero")
        await person.press("enter")
        assert "Game 2" in person.text


def test_the_standings_count_evenings_and_veils_but_no_duel_or_unfinished_evening():
    for losers in ([1, 1], [0, 1, 1], [0, 0], [2, 2], [0]):
        play_evening(losers)
    play_evening([0, 0], FAMILY[:2])
    assert standings() == [("Eero", 4, 2), ("Aino", 4, 1)]


def test_who_handed_maija_to_whom_is_counted_from_the_moves():
    game = position("QS 2C / 9C / 2D", "lead QS", "take").resign(1)
    keep_game(Record(game, FAMILY, match=Match((0, 0, 0), 1)))
    [handover] = history().book.handovers
    assert handover.sentence() == "Aino has handed Maija to Eero once."


def test_each_game_of_a_hosted_evening_has_its_own_players():
    hosted_evening_with_a_change_of_seat()
    [entry] = history().book.entries
    assert entry.day_and_place.endswith("A network table")
    assert entry.score == "Losses: Aino 0, Fox 0, Ukki 2. Also there: Mummo."
    assert standings() == [("Ukki", 1, 1), ("Aino", 1, 0), ("Mummo", 1, 0)]


def test_a_hosted_evening_is_not_continued_from_the_history():
    keep_game(lost_by(new_game(FAMILY, target=2), 1), hosted=True)
    assert "host --resume" in history().rows()[0].why_not("continue")


def test_a_guest_is_linked_to_a_person_and_parted_again():
    hosted_evening_with_a_change_of_seat()
    page = People(UnsavedPreferences(Settings(name="Eero")))

    def choose(*labels):
        for label in labels:
            next(each for each in page.step.options if each.label.startswith(label)).effect()

    choose("Edit", "Link a guest", "Ukki", "Yes")
    assert history().book.entries[0].verdict == "Musta Maija: Eero"
    choose("Edit", "Undo a merge", "Ukki")
    assert history().book.entries[0].verdict == "Musta Maija: Ukki"


def test_a_renamed_person_keeps_their_veils_and_a_hidden_one_leaves_the_standings():
    play_evening([1, 1])
    change_person(change_person(roster().called("Eero")), name="Eetu")
    change_person(roster().called("Aino"), hidden=True)
    assert standings() == [("Eetu", 1, 1)]
    assert "Aino 0" in history().book.entries[0].score


def test_only_its_owner_can_change_a_game():
    change_person(roster().called("Aino"))
    keep_game(finished())
    keep_game(unfinished())
    own = [set(row.offers) for row in history("Aino").rows()]
    assert own == [{"review", "export", "delete"}, {"continue", "review", "export", "delete"}]
    assert [set(row.offers) for row in history("Eero").rows()] == [{"review", "export"}, set()]


@pytest.mark.parametrize(
    ("veiled", "told"),
    [
        ([2], []),
        ([1], ["Eero wears Maija's veil for the first time."]),
        ([1, 1], ["Eero has now worn the veil 2 times, more than anyone else."]),
        ([0, 0, 1, 1], ["Eero has now worn the veil 2 times, and shares the record."]),
        ([0, 0, 0, 1, 1], ["Eero has now worn the veil 2 times."]),
    ],
)
def test_an_evenings_ending_tells_what_changed(veiled, told):
    *_earlier, last = [play_evening([seat, seat]) for seat in veiled]
    count = len(veiled)
    evenings = f"Evenings in the guest book now: Aino {count}, Eero {count}."
    assert list(standings_lines(standings_news(last))) == [evenings, *told]


def test_the_ending_of_two_people_names_the_winner_and_the_score():
    ending = Ending(FAMILY[:2], None, (1, 0), Match((3, 1)))
    assert ending.verdict == "Eero wins, and Aino is left with Maija."
    assert ending.games_won == "Games won: Aino 1, Eero 3."
    assert replace(ending, you=0).games_won == ""
