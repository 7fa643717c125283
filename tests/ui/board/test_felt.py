"""The table is a picture of the position, whatever was on show before."""

from random import Random

import pytest

from mustamaija_tui.engine.game import Game
from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen
from tests.positions import random_game, record_of
from tests.ui.driver import sitting_at, using


async def test_any_order_of_jumps_among_the_verdicts_works():
    record, rng = record_of(random_game(3, seats=2).after(14), "beginner", "beginner"), Random(0)
    async with using(lambda: AnalysisScreen(record), speed="normal") as person:
        await person.wait_until(lambda: "Analysis" in person.lines[0])
        await person.press(*"nnnn", *rng.choices(["n", "right", "right", "left", "*"], k=60))
        await person.press("home")
        assert "The deal" in person.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_hand_lies_under_the_name_of_its_holder(size):
    game, names = Game.dealt(5), ("Aino", "Veikko")
    async with sitting_at(game, *(f"human:{name}" for name in names), size=size) as (person, _):
        for holder in (game.start.leader, 1 - game.start.leader):
            await person.press("space")
            felt = person.app.screen.query_one("Felt").region
            nearest = "".join(
                line[: felt.right]
                for line in person.lines[: felt.bottom][-1 if size[1] < 30 else -4 :]
            )
            assert names[holder] in nearest
            assert names[1 - holder] not in nearest
            await person.press("a", "enter")
