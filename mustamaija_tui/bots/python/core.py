"""Python is too slow for playouts, so this core takes the network's word for each move."""

from itertools import accumulate, islice
from random import Random
from statistics import fmean
from time import sleep

from mustamaija_tui.bots.core import Estimate, Solution
from mustamaija_tui.bots.knowledge import possible_trumps
from mustamaija_tui.bots.masks import (
    MAIJA_MASK,
    NOTHING,
    SUIT_MASKS,
    Play,
    above,
    mask_of,
    move_of,
    singles,
)
from mustamaija_tui.bots.python.distinct import answers, cheapest_answer, leads
from mustamaija_tui.bots.python.network import chance_after
from mustamaija_tui.bots.python.observation import Observation
from mustamaija_tui.bots.python.solver import Ending, OutOfWork, Solver
from mustamaija_tui.bots.style import Style, is_ordinary
from mustamaija_tui.engine.cards import SUITS
from mustamaija_tui.engine.view import View

MOST_DISTINCT = 32
WORK_PER_POSITION = 25  # Against the compiled solver's 1.
# Nothing is sampled here, so this allowance for the network's own error stands in for noise.
NETWORK_ERROR = 0.03


class PythonCore:
    def __init__(self, view: View, style: Style) -> None:
        self._view = view
        self._style = style
        self._observations = [
            Observation.of(view, trump, style.among_equals) for trump in possible_trumps(view)
        ]
        self._chances: dict[Play, float] = {}

    def plays(self, every: bool) -> list[Play]:
        view, seen = self._view, self._observations[0]
        live, trump = ~mask_of(view.discarded), SUIT_MASKS[seen.trump]
        if seen.table:
            distinct = answers(seen.hand, live, seen.table, trump)
            ends = [end for card in singles(seen.table) for end in (above(card), ~above(card))]
            usual = [cheapest_answer(seen.table & end, seen.hand, trump) for end in ends]
        else:
            distinct = leads(seen.hand, live, view.largest_lead)
            usual = self._lowest_leads(seen.hand)
        plays = dict.fromkeys([*usual, *islice(distinct, MOST_DISTINCT * every)])
        return [p for p in plays if not self._style.ordinary or is_ordinary(view, move_of(p, view))]

    def judge(self, plays: list[Play]) -> list[float]:
        return [self._chance(play) for play in plays]

    def play_out(self, plays: list[Play], worlds: int, turns: int, rng: Random) -> list[Estimate]:
        return [Estimate(chance, NETWORK_ERROR) for chance in self.judge(plays)]

    def solve(self, work: int, after: Play | None = None) -> Solution:
        seen = self._observations[0]
        solver = Solver(seen.rules, SUITS[seen.trump], work // WORK_PER_POSITION)
        ending = Ending(seen.hand, seen.next, seen.table, heros_turn=True)
        try:
            if after:
                return Solution(solver.wins(ending.after(after)), after)
            play = next(solver.winning_plays(ending), None)
        except (OutOfWork, RecursionError):
            return Solution(None, NOTHING)
        return Solution(play is not None, play or NOTHING)

    def _lowest_leads(self, hand: int) -> list[Play]:
        """The lowest few of each suit, and of spades with Maija too."""
        groups = [list(singles(hand & suit & ~MAIJA_MASK)) for suit in SUIT_MASKS]
        groups += [[MAIJA_MASK, *groups[-1]]] if hand & MAIJA_MASK else []
        most = self._view.largest_lead
        return [(cards, 0) for group in groups for cards in accumulate(group[:most])]

    def _chance(self, play: Play) -> float:
        if play not in self._chances:
            sleep(0)  # Lets the screen's thread have the GIL.
            weights = self._style.weights
            chances = (chance_after(weights, seen, play) for seen in self._observations)
            self._chances[play] = fmean(chances)
        return self._chances[play]
