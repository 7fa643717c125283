"""The setting that stops all animation, and leaves the pauses as they are."""

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.ui.board import flights
from mustamaija_tui.ui.screens import finale
from tests.positions import position
from tests.ui.driver import sitting_at


@pytest.mark.parametrize(
    ("variable", "chosen", "motion"),
    [
        ("", {}, True),
        ("basic", {}, True),
        ("none", {}, False),
        ("NONE", {}, False),
        ("none", {"motion": True}, True),
        ("", {"motion": False}, False),
    ],
)
def test_motion_follows_the_environment_until_it_is_chosen(variable, chosen, motion, monkeypatch):
    save_settings(speed="slow", **chosen)
    monkeypatch.setenv("TEXTUAL_ANIMATIONS", variable)
    assert load_settings()[0].motion is motion


@pytest.mark.parametrize("motion", [True, False])
async def test_cards_and_the_ending_move_only_with_motion_on(motion, monkeypatch):
    monkeypatch.setattr(flights, "FRAME_SECONDS", 3600)
    monkeypatch.setattr(finale, "FRAME_SECONDS", 3600)
    game = position("QS 3D / 5C", leader=1)
    async with sitting_at(game, seats=[0], speed="slow", motion=motion) as (person, table):
        felt = person.app.screen.board.felt
        person.app.screen.call_later(table.play, 1, parse_move("lead 5C"))
        await person.settle()
        assert felt.moving is motion
        felt.land()
        await person.wait_until(lambda: person.app.screen.query(finale.Finale))
        assert person.app.screen.query_one(finale.Finale).playing is motion
