"""Choosing a move: solve the ending if it is open, or else race the likeliest moves."""

from dataclasses import dataclass
from random import Random
from time import monotonic

from mustamaija_tui.bots.core import Core, Effort, core_for
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.masks import Play, move_of
from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

# A guard for very slow machines, far above what any effort takes on an ordinary one.
MOST_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Searcher:
    """A `Bot` that searches with this much effort."""

    effort: Effort

    def __call__(self, view: View, rng: Random) -> Move:
        deadline = monotonic() + MOST_SECONDS
        core = core_for(view)
        if is_open_ending(view) and (solution := core.solve(self.effort.solver_work)).won:
            return move_of(solution.play, view)
        plays = core.candidates()
        if view.trump:  # Ranking the moves takes knowing the trump; without it, all of them race.
            plays = plays[: self._moves_to_try(view)]
        best = race(core, plays, self.effort, rng, deadline)
        return unless_looping(view, move_of(best, view), rng)

    def _moves_to_try(self, view: View) -> int:
        """In a game for two, the network's first choice measures better than its playouts."""
        return 1 if len(view.hand_sizes) == 2 and self.effort.turns else self.effort.moves


def race(core: Core, plays: list[Play], effort: Effort, rng: Random, deadline: float) -> Play:
    """Each round gets an equal share of the playouts, and the worse half of the moves drops out."""
    rounds = (len(plays) - 1).bit_length()
    scores = dict.fromkeys(plays, 0.0)
    while len(plays) > 1 and monotonic() < deadline:
        worlds = max(1, effort.playouts // (rounds * len(plays)))
        for play, estimate in zip(plays, core.play_out(plays, worlds, effort, rng), strict=True):
            scores[play] += estimate.chance * worlds
        plays = sorted(plays, key=lambda play: -scores[play])[: (len(plays) + 1) // 2]
    return plays[0]
