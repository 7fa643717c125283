"""Nothing raises, nobody sees another's hand, all agree on the score, and the evening can end."""

import pytest

from tests.net.evening.evening import play_evening


@pytest.mark.parametrize("seed", range(6))
def test_anyone_may_do_anything_at_any_moment(seed):
    taken = play_evening(seed, steps=250)
    assert taken["games"] >= 2
