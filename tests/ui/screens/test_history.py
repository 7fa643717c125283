from dataclasses import replace
from datetime import date, datetime
from unittest.mock import Mock

import pytest

from mustamaija_tui.storage.evenings import ledger_of_all
from mustamaija_tui.storage.games import keep_game, stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.errors import Refusal
from tests.positions import position, random_game, record_of
from tests.ui.driver import using


@pytest.mark.parametrize("keys", ["", "h r"])
async def test_a_long_message_is_shown_whole(keys, home, monkeypatch):
    monkeypatch.setenv("MUSTAMAIJA_HOME", str(home / ("deep-" * 20)))
    path = keep_game(record_of(position("2C / QS")))
    path.write_text("{")
    with pytest.raises(Refusal) as refusal:
        read_record(path)
    async with using() as person:
        await person.press(*keys.split())
        await person.wait_until(lambda: person.read("NoteLine").endswith(str(refusal.value)[-20:]))


async def test_history_exports_and_deletes_and_leaves_a_damaged_file_alone(home):
    path = keep_game(record_of(random_game(1, seats=2), "human:../../x", "casual"))
    damaged = path.with_name("0-damaged.json")
    damaged.write_text("{")
    async with using(size=(120, 40)) as person:
        await person.press("h", "e")
        (exported,) = home.rglob("exports/*")
        assert read_record(exported) == read_record(path)
        await person.press("delete", "enter")
        assert path.exists()
        await person.press("delete", "y", "r")
        assert "0-damaged.json" in person.text
    assert stored_games() == [damaged]
    assert damaged.read_text() == "{"


async def test_a_deal_of_the_day_is_marked():
    keep_game(replace(record_of(position("2C / QS"), "human:Aino", "casual"), day=date(2024, 5, 1)))
    async with using() as person:
        await person.press("h")
        assert "Deal of the day (Aino)" in person.text


async def test_the_first_click_points_and_the_second_continues():
    for seed in (1, 2):
        record = record_of(random_game(seed, seats=2).after(seed))
        keep_game(replace(record, started=datetime(2027, 1, seed)))
    async with using() as person:
        await person.press("h")
        await person.click("unfinished, move 2")
        assert "History" in person.lines[0]
        await person.click("unfinished, move 2")
        assert len(person.app.screen.sitting.scene.position.view.history) == 1


async def test_only_the_files_in_sight_are_read(monkeypatch):
    for _game in range(201):
        keep_game(record_of(position("2C / QS", "lead 2C")))
    ledger_of_all()  # This fills the cache.
    reader = Mock(wraps=read_record)
    monkeypatch.setattr("mustamaija_tui.app.stored_games.read_record", reader)
    async with using() as person:
        await person.press("h", "end")
        assert "201 games" in person.lines[0]
    assert 0 < reader.call_count < 50


async def test_a_game_shows_as_aided_as_soon_as_its_review_is_closed():
    keep_game(record_of(position("2C / QS")))
    async with using() as person:
        await person.press("h")
        assert "aided" not in person.read("#games")
        await person.press("r", "escape")
        assert "aided" in person.read("#games")


async def test_the_historys_keys_can_be_remapped(home):
    keep_game(record_of(position("2C / QS")))
    keys = {"continue": "1", "replay": "2", "review": "3", "export": "4", "delete": "5"}
    async with using(keys=keys) as person:
        await person.press("h", "4")
        assert any((home / "exports").iterdir())
        for key, shown in (("2", "The deal"), ("3", "The deal"), ("5", "for good?")):
            await person.press(key)
            assert shown in person.text
            await person.press("escape")
        await person.press("1")
        assert not any(heading in person.lines[0] for heading in ("History", "Analysis"))
