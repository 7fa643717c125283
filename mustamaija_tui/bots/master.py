"""For the coach, until it has moved to evaluation.py."""

from random import Random
from types import SimpleNamespace

from mustamaija_tui.bots.levels import level
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View


class _Master:
    effort = SimpleNamespace(solver_work=500_000)

    def __call__(self, view: View, rng: Random) -> Move:
        return level("master")(view, rng)

    def effort_for(self, view: View) -> int:
        return 4


master = _Master()
