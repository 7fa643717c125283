"""Python is too slow for playouts, so this core takes the network's word for each move."""

from dataclasses import replace
from itertools import accumulate, islice
from random import Random
from statistics import fmean
from time import sleep

from mustamaija_tui.bots.core import Effort, Estimate, Solution
from mustamaija_tui.bots.masks import MAIJA_MASK, NOTHING, SUIT_MASKS, Play, mask_of, singles
from mustamaija_tui.bots.python.distinct import answers, leads
from mustamaija_tui.bots.python.network import chance_after
from mustamaija_tui.bots.python.sight import Sight
from mustamaija_tui.bots.python.solver import Ending, OutOfWork, Solver
from mustamaija_tui.bots.repetition import may_pass
from mustamaija_tui.engine.cards import SUITS
from mustamaija_tui.engine.view import View

MOST_DISTINCT = 32
WORK_PER_POSITION = 25  # Against the compiled solver's 1.
# Nothing is sampled here, so this allowance for the network's own error stands in for noise.
NETWORK_ERROR = 0.03


class PythonCore:
    def __init__(self, view: View) -> None:
        self._view = view
        trumps = [view.trump] if view.trump else SUITS[:3]
        self._sights = [Sight.of(replace(view, trump=trump)) for trump in trumps]

    def candidates(self) -> list[Play]:
        view, sight = self._view, self._sights[0]
        live = ~mask_of(view.discarded)
        if sight.table:
            distinct = answers(sight.hand, live, sight.table, SUIT_MASKS[sight.trump])
            usual = [NOTHING]
        else:
            distinct = leads(sight.hand, live, view.largest_lead)
            usual = self._lowest_leads(sight.hand) + [NOTHING] * may_pass(view)
        plays = dict.fromkeys([*usual, *islice(distinct, MOST_DISTINCT)])
        return sorted(plays, key=lambda play: -self._chance(play))

    def play_out(
        self, plays: list[Play], worlds: int, effort: Effort, rng: Random
    ) -> list[Estimate]:
        return [Estimate(self._chance(play), NETWORK_ERROR) for play in plays]

    def solve(self, work: int, after: Play | None = None) -> Solution:
        sight = self._sights[0]
        solver = Solver(sight.rules, SUITS[sight.trump], work // WORK_PER_POSITION)
        ending = Ending(sight.hand, sight.next, sight.table, heros_turn=True)
        try:
            if after:
                return Solution(solver.wins(ending.after(after)), after)
            play = next(solver.winning_plays(ending), None)
        except (OutOfWork, RecursionError):
            return Solution(None, NOTHING)
        return Solution(play is not None, play or NOTHING)

    def _lowest_leads(self, hand: int) -> list[Play]:
        groups = [*(hand & suit & ~MAIJA_MASK for suit in SUIT_MASKS), hand & MAIJA_MASK]
        most = self._view.largest_lead
        return [
            (cards, 0) for group in groups for cards in islice(accumulate(singles(group)), most)
        ]

    def _chance(self, play: Play) -> float:
        sleep(0)  # Lets the screen's thread have the GIL.
        return fmean(chance_after(sight, play) for sight in self._sights)
