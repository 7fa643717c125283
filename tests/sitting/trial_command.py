"""A scenario for the manual's trial command. test_recipe.py adds that command, and runs this."""

from tests.net.conftest import net  # noqa: F401
from tests.sitting.test_sitting_scenarios import LEADING, sitting  # noqa: F401


async def test_it_is_offered_and_shows_its_note(sitting):  # noqa: F811
    async with sitting(LEADING) as (player, _other, _room):
        assert "tip" in await player.on_offer()
        await player.does("tip")
        await player.reads("Lead your low cards first.")
