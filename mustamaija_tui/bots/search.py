"""Choosing a move: solve the ending if it is open, or else race the network's favourites."""

from dataclasses import dataclass, replace
from random import Random

from mustamaija_tui.bots.core import Core, by_thumb
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.masks import Play, move_of, play_of
from mustamaija_tui.bots.memory import as_remembered
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

LAST_DRAWS = 8  # Cards left to draw, from which odd combinations may pay.
RACE_FROM = 10  # Cards left to draw. Any earlier, playouts do no better than the network.
RACERS = 6
HOPELESS = 0.3  # So far behind the network's favourite, a move is not raced.
SETTLED = 0.005  # With every gap known so well, more playouts would tell nothing.
TURNS = 8  # Of the player's own in a playout.
NETWORKS_SAY = 60  # The network's own chance counts for as much as this many playouts.


@dataclass(frozen=True, slots=True)
class Searcher:
    """A `Bot` that plays the network's favourite, unless it has more to go on.

    Thinking is counted in work and not in seconds, so that a seed repeats a game.
    """

    ordinary: bool = True
    memory: float = 1.0
    solver_work: int = 0
    playouts: int = 0  # For one move, in worlds that are read from the opponents' moves.

    def __call__(self, view: View, rng: Random) -> Move:
        if self.memory < 1:
            view = as_remembered(view, self.memory, rng)
        if self.solver_work and is_open_ending(view) and (win := self._forced_win(view)):
            return move_of(win, view)
        core = Core(view, self.ordinary)
        chances = favourites(core, view)
        races = self.playouts and view.left_to_draw <= RACE_FROM
        return move_of(self._race(core, chances, rng) if races else next(iter(chances)), view)

    def _forced_win(self, view: View) -> Play | None:
        """The obvious move if that wins. Failing a sure win, one that only a pass would spoil."""
        obvious = play_of(by_thumb(view))
        for seen in [view, without_passing(view)] if view.rules.passing else [view]:
            core = Core(seen)
            if (solution := core.solve(self.solver_work)).won:
                return obvious if core.solve(self.solver_work, obvious).won else solution.play
        return None

    def _race(self, core: Core, chances: dict[Play, float], rng: Random) -> Play:
        """Each round gets an equal share of the playouts, and the worse half drops out."""
        least = max(chances.values()) - HOPELESS
        plays = [play for play, chance in chances.items() if chance > least][:RACERS]
        scores = {play: NETWORKS_SAY * chances[play] for play in plays}
        rounds = (len(plays) - 1).bit_length()
        while len(plays) > 1:
            worlds = max(1, self.playouts // (rounds * len(plays)))
            estimates = core.play_out(plays, worlds, TURNS, rng)
            for play, estimate in zip(plays, estimates, strict=True):
                scores[play] += estimate.chance * worlds
            plays = sorted(plays, key=lambda play: -scores[play])[: (len(plays) + 1) // 2]
            if all(estimate.error < SETTLED for estimate in estimates):
                break
        return plays[0]


def favourites(core: Core, view: View) -> dict[Play, float]:
    """The network's chances, best first."""
    plays = core.plays(every=view.left_to_draw <= LAST_DRAWS)
    return dict(sorted(zip(plays, core.judge(plays), strict=True), key=lambda pair: -pair[1]))


def without_passing(view: View) -> View:
    return replace(view, rules=replace(view.rules, passing=False))
