"""The running score of an arena."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt

from mustamaija_tui.bots.arena import Outcome

Z_95 = 1.96


@dataclass
class Standing:
    """One player's totals."""

    player: int
    games: int = 0
    losses: int = 0
    decisions: int = 0
    seconds: float = 0
    leads: int = 0
    passes: int = 0
    # How many games had each value.
    lengths: Counter[int] = field(default_factory=Counter)
    largest_hands: Counter[int] = field(default_factory=Counter)
    longest_runs: Counter[int] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.losses += outcome.loser == self.player
        self.decisions += outcome.decisions[self.player]
        self.seconds += outcome.seconds[self.player]
        conduct = outcome.conduct[self.player]
        self.leads += conduct.leads
        self.passes += conduct.passes
        self.lengths[len(outcome.moves)] += 1
        self.largest_hands[conduct.largest_hand] += 1
        self.longest_runs[conduct.longest_run] += 1

    @property
    def loss_rate(self) -> float:
        return self.losses / self.games

    @property
    def ci95(self) -> tuple[float, float]:
        """Wilson's interval, which stays sound for rates near zero."""
        rate, pull = self.loss_rate, Z_95**2 / self.games
        centre = (rate + pull / 2) / (1 + pull)
        reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach))

    @property
    def seconds_per_move(self) -> float:
        return self.seconds / max(1, self.decisions)

    @property
    def pass_rate(self) -> float:
        return self.passes / max(1, self.leads)


def median(counts: Counter[int], standard_errors: float = 0) -> int:
    """The higher of the middle two. So many `standard_errors` off, it is an end of its interval."""
    values, total = sorted(counts), counts.total()
    place = min(total - 1, (total + standard_errors * sqrt(total)) / 2)
    so_far = accumulate(counts[value] for value in values)
    return next(value for value, passed in zip(values, so_far, strict=True) if passed > place)
