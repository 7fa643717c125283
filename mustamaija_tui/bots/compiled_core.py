"""The core written in C."""

from random import Random

from mustamaija_tui.bots import _native
from mustamaija_tui.bots.core import Effort, Estimate, Solution
from mustamaija_tui.bots.knowledge import knowledge_of
from mustamaija_tui.bots.masks import Play
from mustamaija_tui.bots.weights import weights
from mustamaija_tui.engine.deal import below
from mustamaija_tui.engine.view import View


class CompiledCore:
    def __init__(self, view: View) -> None:
        self._knowledge = knowledge_of(view)

    def candidates(self) -> list[Play]:
        return _native.candidates(weights(), self._knowledge)

    def play_out(
        self, plays: list[Play], worlds: int, effort: Effort, rng: Random
    ) -> list[Estimate]:
        plan = worlds, effort.turns, below(2**53, rng)
        tallies = _native.play_out(weights(), self._knowledge, plays, *plan)
        one, first = _native.CERTAIN, tallies[0][0]
        return [
            Estimate.of(total / one, squares / one**2, first / one, worlds)
            for total, squares in tallies
        ]

    def solve(self, work: int, after: Play | None = None) -> Solution:
        return Solution(*_native.solve(weights(), self._knowledge, [after] if after else [], work))
