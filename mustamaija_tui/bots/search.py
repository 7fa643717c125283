"""Choosing a move: solve the ending if it is open, or else race the likeliest moves."""

from dataclasses import dataclass, replace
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
LATE = 8  # Cards left to draw. Earlier in a game for two, playouts do no better than the network.
LEAST_GAIN = 0.03  # For overruling the network, on top of one standard error.


@dataclass(frozen=True, slots=True)
class Searcher:
    """A `Bot` that searches with this much effort.

    Given a `late` effort, it plays a game for two by the network until the pile runs low.
    """

    effort: Effort
    late: Effort | None = None

    def __call__(self, view: View, rng: Random) -> Move:
        deadline = monotonic() + MOST_SECONDS
        core, effort = core_for(view), self.effort_for(view)
        if is_open_ending(view) and (solution := core.solve(effort.solver_work)).won:
            return move_of(solution.play, view)
        plays = core.candidates()
        if view.trump:  # Ranking the moves takes knowing the trump; without it, all of them race.
            plays = plays[: effort.moves]
        best = _race(core, plays, effort, rng, deadline)
        if effort is self.late and best != plays[0] and monotonic() < deadline:
            best = _confirmed(core, plays[0], best, effort, rng)
        return unless_looping(view, move_of(best, view), rng)

    def effort_for(self, view: View) -> Effort:
        if self.late is None or len(view.hand_sizes) > 2:
            return self.effort
        return self.late if 0 < view.left_to_draw <= LATE else replace(self.effort, moves=1)


def _race(core: Core, plays: list[Play], effort: Effort, rng: Random, deadline: float) -> Play:
    """Each round gets an equal share of the playouts, and the worse half of the moves drops out."""
    rounds = (len(plays) - 1).bit_length()
    scores = dict.fromkeys(plays, 0.0)
    while len(plays) > 1 and monotonic() < deadline:
        worlds = max(1, effort.playouts // (rounds * len(plays)))
        for play, estimate in zip(plays, core.play_out(plays, worlds, effort, rng), strict=True):
            scores[play] += estimate.chance * worlds
        plays = sorted(plays, key=lambda play: -scores[play])[: (len(plays) + 1) // 2]
    return plays[0]


def _confirmed(core: Core, favourite: Play, rival: Play, effort: Effort, rng: Random) -> Play:
    """A race flatters its winner, so that must beat the network's favourite in fresh worlds."""
    usual, other = core.play_out([favourite, rival], effort.playouts // 2, effort, rng)
    return rival if other.chance - usual.chance > LEAST_GAIN + other.error else favourite
