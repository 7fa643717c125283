"""The core written in C."""

from functools import cached_property
from random import Random
from statistics import fmean

from mustamaija_tui.bots import _native
from mustamaija_tui.bots.core import Estimate, Solution
from mustamaija_tui.bots.knowledge import Knowledge, knowledge_of, possible_trumps
from mustamaija_tui.bots.masks import Play
from mustamaija_tui.bots.reading import with_hands_read
from mustamaija_tui.bots.style import Style
from mustamaija_tui.engine.deal import below
from mustamaija_tui.engine.view import View


class CompiledCore:
    def __init__(self, view: View, style: Style) -> None:
        self._view = view
        self._player = style.player
        self._knowledge = knowledge_of(view)

    def plays(self, every: bool) -> list[Play]:
        return _native.plays(self._player, self._knowledge, every)

    def judge(self, plays: list[Play]) -> list[float]:
        by_trump = (
            _native.judge(self._player, self._knowledge._replace(trump=trump), plays)
            for trump in possible_trumps(self._view)
        )
        return [fmean(chances) / _native.CERTAIN for chances in zip(*by_trump, strict=True)]

    def play_out(self, plays: list[Play], worlds: int, turns: int, rng: Random) -> list[Estimate]:
        seed = below(2**53, rng)
        tallies = _native.play_out(self._player, self._hands_read, plays, worlds, turns, seed)
        one, first = _native.CERTAIN, tallies[0][0]
        return [
            Estimate.of(total / one, squares / one**2, first / one, worlds)
            for total, squares in tallies
        ]

    def solve(self, work: int, after: Play | None = None) -> Solution:
        line = [after] if after else []
        return Solution(*_native.solve(self._player, self._knowledge, line, work))

    @cached_property
    def _hands_read(self) -> Knowledge:
        return with_hands_read(self._knowledge, self._view)
