import pytest

from tests.ui import monkey


@pytest.mark.parametrize("seed", range(2))
async def test_random_input_never_crashes_sticks_or_shows_a_hidden_card(seed):
    visited = await monkey.episode(seed)
    assert visited.total() == monkey.EPISODE
    assert len(visited) > 2
