from dataclasses import replace
from threading import Event

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.coach.overview import overview
from mustamaija_tui.storage import outcomes
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.table.dealing import rated_game
from mustamaija_tui.text.players import level_about
from tests.positions import record_of
from tests.ui.driver import using
from tests.ui.gallery_study import LOST, SCENES, THROWN_AWAY, WON, idle, store_career


async def test_with_no_games_the_ladder_tells_of_every_level():
    async with SCENES["statistics_of_nobody"](language="fi") as person:
        assert person.read("#about") == level_about(person.app.settings.opponent)
        await person.press("end")
        for level in LEVELS:
            assert person.read("#about") == level_about(level)
            await person.press("up")


async def test_each_name_has_its_own_picture_and_plays_on_from_it():
    store_career(6, ("Aino", "[b]Äijä"))
    aino, other = overview().people
    async with using() as person:
        await person.press("s")
        await person.wait_for(aino.rating_line())
        await person.click("[b]Äijä")
        await person.wait_for(other.rating_line())
        await person.click("Master")
        assert len(stored_games()) == 6
        await person.click("Rated game at this level")
    begun = next(each for each in map(read_record, stored_games()) if not each.game.over)
    assert [(each.name, each.kind) for each in begun.players] == [
        ("[b]Äijä", "human"),
        ("Master", "master"),
    ]


async def test_no_second_rated_game_begins_while_one_waits():
    keep_game(rated_game([Player(""), Player("", "casual")]))
    async with using() as person:
        await person.press("s")
        await person.wait_for("No rating yet")
        await person.click("Rated game at this level")
        await person.wait_for("You have an unfinished rated game")
    assert len(stored_games()) == 1


async def test_accuracy_and_the_commonest_mistake_fill_in():
    keep_game(THROWN_AWAY)
    async with using() as person:
        await person.press("s")
        await idle(person)
        assert "% in the last game" in person.read("#accuracy")
        assert "leads that are easy to beat (" in person.text


async def test_the_results_count_aided_games_apart():
    for game, aided in ((WON, False), (LOST, False), (WON, True)):
        keep_game(replace(record_of(game, "human", "casual"), undo_used=aided))
    async with using() as person:
        await person.press("s")
        await person.wait_for("3 finished games")
        await person.press("right")
        await person.wait_for("Streak")
        rows = [line.replace("* ", "").split() for line in person.lines if "Casual" in line]
        assert [row[2:6] for row in rows] == [["2", "2", "1", "(50%)"], ["2", "1", "0", "(0%)"]]


async def test_a_first_opening_shows_its_progress(monkeypatch):
    for _ in range(21):
        keep_game(record_of(WON))
    read, count, seen = outcomes.read_outcome, iter(range(1000)), Event()

    def read_slowly(entry):
        return (next(count) < 20 or seen.wait()) and read(entry)

    async with using() as person:
        await idle(person)
        for cached in outcomes.cache_folder().glob("outcomes*"):
            cached.unlink()
        monkeypatch.setattr(outcomes, "read_outcome", read_slowly)
        await person.press("s")
        await person.wait_for("Reading the games: 20 of 21")
        seen.set()
        await person.wait_for("21 finished games")


async def test_a_damaged_file_is_named():
    keep_game(record_of(WON)).write_text("{")
    async with using() as person:
        await person.press("s")
        await person.wait_for("1 file was skipped.")
