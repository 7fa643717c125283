from random import Random

from mustamaija_tui.bots.knowledge import as_remembered
from mustamaija_tui.engine.cards import MAIJA
from tests.bots.games import late_position, movers_view


def test_a_forgetful_view_is_possible_but_partly_wrong():
    recalled = seen = 0
    for seed in range(20):
        view = movers_view(late_position(seed))
        vague = as_remembered(view, 0.5, Random(seed))
        placed = {*view.hand, *view.table, *sum(vague.known, ()), view.turned, MAIJA}
        assert len(set(vague.discarded) - placed) == len(view.discarded)
        for true, kept in zip(view.known, vague.known, strict=True):
            assert set(true) & {MAIJA} <= set(kept) <= set(true)
        recalled += len(set(vague.discarded) & set(view.discarded))
        seen += len(view.discarded)
        assert as_remembered(view, 1, Random(seed)) == view
    assert 0.5 < recalled / seen < 0.9
