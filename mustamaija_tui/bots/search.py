"""Choosing a move: solve the ending if it is open, or else race the network's favourites."""

from dataclasses import dataclass
from random import Random
from time import monotonic

from mustamaija_tui.bots.core import Core, core_for
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.masks import Play, move_of, play_of
from mustamaija_tui.bots.memory import as_remembered
from mustamaija_tui.bots.rules_of_thumb import RulesOfThumb
from mustamaija_tui.bots.style import LAST_DRAWS, ORDINARY, Style, without_passing
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

# A guard for very slow machines, far above what any effort takes on an ordinary one.
MOST_SECONDS = 5
LEAST_GAIN = 0.03  # For overruling the network, on top of one standard error.


@dataclass(frozen=True, slots=True)
class Race:
    """Thinking is counted in work and not in seconds, so that a seed repeats a game."""

    moves: int  # How many of the network's favourites are tried.
    playouts: int  # In all.
    turns: int  # Of the player's own in a playout.


@dataclass(frozen=True, slots=True)
class Searcher:
    """A `Bot` that plays the network's favourite, unless it has more to go on."""

    style: Style = ORDINARY
    memory: float = 1.0
    solver_work: int = 0
    at_a_table: Race | None = None  # With three seats or more.
    late_in_a_duel: Race | None = None  # Earlier, playouts do no better than the network.

    def __call__(self, view: View, rng: Random) -> Move:
        deadline = monotonic() + MOST_SECONDS
        if self.memory < 1:
            view = as_remembered(view, self.memory, rng)
        if self.solver_work and is_open_ending(view) and (win := self._forced_win(view, rng)):
            return move_of(win, view)
        core, race = core_for(without_passing(view), self.style), self._race_for(view)
        plays = favourites(core, view, self.style)
        best = _winner(core, plays[: race.moves], race, rng, deadline) if race else plays[0]
        if race and race is self.late_in_a_duel and best != plays[0] and monotonic() < deadline:
            best = _confirmed(core, plays[0], best, race, rng)
        return move_of(best, view)

    def _race_for(self, view: View) -> Race | None:
        if len(view.hand_sizes) > 2:
            return self.at_a_table
        return self.late_in_a_duel if view.left_to_draw <= LAST_DRAWS else None

    def _forced_win(self, view: View, rng: Random) -> Play | None:
        """The obvious move if that wins. Failing a sure win, one that only a pass would spoil."""
        obvious = play_of(RulesOfThumb()(view, rng))
        for seen in [view, without_passing(view)] if view.rules.passing else [view]:
            core = core_for(seen, self.style)
            if (solution := core.solve(self.solver_work)).won:
                return obvious if core.solve(self.solver_work, obvious).won else solution.play
        return None


def favourites(core: Core, view: View, style: Style) -> list[Play]:
    """The network's order. Ordinary players keep odd combinations for the end of a game."""
    plays = core.plays(every=not style.ordinary or view.left_to_draw <= LAST_DRAWS)
    chances = dict(zip(plays, core.judge(plays), strict=True))
    return sorted(plays, key=lambda play: -chances[play])


def _winner(core: Core, plays: list[Play], race: Race, rng: Random, deadline: float) -> Play:
    """Each round gets an equal share of the playouts, and the worse half of the moves drops out."""
    rounds = (len(plays) - 1).bit_length()
    scores = dict.fromkeys(plays, 0.0)
    while len(plays) > 1 and monotonic() < deadline:
        worlds = max(1, race.playouts // (rounds * len(plays)))
        estimates = core.play_out(plays, worlds, race.turns, rng)
        for play, estimate in zip(plays, estimates, strict=True):
            scores[play] += estimate.chance * worlds
        plays = sorted(plays, key=lambda play: -scores[play])[: (len(plays) + 1) // 2]
    return plays[0]


def _confirmed(core: Core, favourite: Play, rival: Play, race: Race, rng: Random) -> Play:
    """A race flatters its winner, so that must beat the network's favourite in fresh worlds."""
    usual, other = core.play_out([favourite, rival], race.playouts // 2, race.turns, rng)
    return rival if other.chance - usual.chance > LEAST_GAIN + other.error else favourite
