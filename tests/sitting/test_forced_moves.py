"""A move with no alternative is shown and then played, for those who ask for that."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import Mock

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.drafts import only_move
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.record_file import read_record, write_record
from mustamaija_tui.storage.settings import PAUSES, Settings
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from tests.plain.conftest import typing  # noqa: F401
from tests.positions import position, record_of
from tests.ui.driver import sitting_at

HELPLESS = position("3D 4D / KC 5C QS", "lead KC", leader=1)
TAKE = parse_move("take")


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setitem(PAUSES, "fast", 0)


@asynccontextmanager
async def seated(game, forced_moves=True):
    table = Table(record_of(game))
    settings = Settings(speed="instant", forced_moves=forced_moves)
    sitting = Sitting.at(LocalClient(table, [0]), settings)
    running = asyncio.create_task(sitting.run())
    await asyncio.sleep(0)
    yield sitting, table
    running.cancel()


async def a_moment():
    for _ in range(5):
        await asyncio.sleep(0)


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (HELPLESS, "take"),
        (position("AS 2H / 5C QS", "lead QS", leader=1), "take"),
        (position("3D 2H / KC 5C QS", "lead KC", leader=1), None),
        (position("3D / 5C QS"), "lead 3D"),
        (position("3D / 5C QS", rules="duel"), None),
        (position("3D 4D / 5C QS"), None),
    ],
)
def test_a_move_is_forced_only_if_no_other_is_legal(game, move):
    assert only_move(game.view(0)) == (move and parse_move(move))


@pytest.mark.parametrize("wanted", [True, False])
async def test_it_is_shown_first_and_played_only_with_the_setting(wanted):
    async with seated(HELPLESS, wanted) as (sitting, table):
        assert (table.game, "no choice" in sitting.scene.status) == (HELPLESS, wanted)
        await a_moment()
        assert (table.game.moves[-1] == TAKE) == wanted


async def test_undo_can_stop_at_a_forced_move():
    async with seated(HELPLESS) as (sitting, table):
        await a_moment()
        sitting.act(Action("undo"))
        await a_moment()
        assert table.game == HELPLESS


async def test_a_player_who_is_quicker_does_not_move_twice():
    async with seated(HELPLESS) as (sitting, table):
        sitting.act(Action("play", TAKE))
        await a_moment()
        assert table.game == HELPLESS.play(TAKE)


async def test_it_waits_for_one_who_is_asked_about_resigning():
    async with seated(HELPLESS) as (sitting, table):
        sitting.act(Action("resign"))
        await a_moment()
        assert (table.game, sitting.scene.automatic, bool(sitting.scene.question)) == (
            HELPLESS,
            False,
            True,
        )


async def test_the_screen_shows_it_before_it_is_played(monkeypatch):
    monkeypatch.setitem(PAUSES, "fast", 3600)
    async with sitting_at(HELPLESS, seats=[0], forced_moves=True) as (person, _table):
        await person.wait_for("You have no choice")


def test_plain_mode_tells_it_and_asks_for_no_line(typing, tmp_path):  # noqa: F811
    save_settings(forced_moves=True)
    write_record(path := tmp_path / "a.json", record_of(position("3D / 5C QS"), "human", "casual"))
    said = typing(["play", "--from", path, "--record", tmp_path / "b.json"], "no")
    assert said.index("3 of diamonds") < said.index("You have no choice") < said.index("Game over")
    assert "Your challenge" not in said
    assert read_record(tmp_path / "b.json").game.over


async def test_taking_on_a_hint_is_not_queried(monkeypatch):
    hint = Mock(move=TAKE, sentence=str, outlook=str)
    monkeypatch.setattr("mustamaija_tui.coach.hints.suggestions", lambda *_asked, **_how: [hint])
    game = position("AC 4D 6D 7D 8D / KC 5C QS", "lead KC", leader=1)
    async with seated(game) as (sitting, table):
        await sitting.act(Action("hint"))
        sitting.act(Action("send"))
        assert (sitting.scene.question, table.game.moves[-1]) == (None, TAKE)
