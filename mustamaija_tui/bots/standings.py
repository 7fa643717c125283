"""The running score of an arena."""

from dataclasses import dataclass, field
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
    # One for each game.
    lengths: list[int] = field(default_factory=list)
    largest_hands: list[int] = field(default_factory=list)
    longest_runs: list[int] = field(default_factory=list)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.losses += outcome.loser == self.player
        self.decisions += outcome.decisions[self.player]
        self.seconds += outcome.seconds[self.player]
        conduct = outcome.conduct[self.player]
        self.leads += conduct.leads
        self.passes += conduct.passes
        self.lengths.append(len(outcome.moves))
        self.largest_hands.append(conduct.largest_hand)
        self.longest_runs.append(conduct.longest_run)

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
