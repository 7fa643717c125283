"""Choosing a move: solve the ending if it is open, or else race the network's favourites."""

from dataclasses import dataclass
from random import Random

from mustamaija_tui.bots.core import Core
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.masks import Play, move_of, play_of
from mustamaija_tui.bots.memory import as_remembered
from mustamaija_tui.bots.networks import Style
from mustamaija_tui.bots.rules_of_thumb import RulesOfThumb
from mustamaija_tui.bots.style import LAST_DRAWS, without_passing
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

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

    ordinary: bool = True
    memory: float = 1.0
    solver_work: int = 0
    table_playouts: int = 0  # With three seats or more.
    duel_playouts: int = 0  # Only late: earlier they do no better than the network.

    @property
    def style(self) -> Style:
        return Style(self.ordinary)

    def __call__(self, view: View, rng: Random) -> Move:
        if self.memory < 1:
            view = as_remembered(view, self.memory, rng)
        if self.solver_work and is_open_ending(view) and (win := self._forced_win(view, rng)):
            return move_of(win, view)
        core, race = Core(without_passing(view), self.style), self._race_for(view)
        plays = favourites(core, view, self.style)
        best = _winner(core, plays[: race.moves], race, rng) if race else plays[0]
        if race and len(view.hand_sizes) == 2 and best != plays[0]:
            best = _confirmed(core, plays[0], best, race, rng)
        return move_of(best, view)

    def _race_for(self, view: View) -> Race | None:
        if len(view.hand_sizes) > 2:
            return Race(4, self.table_playouts, 4) if self.table_playouts else None
        late = view.left_to_draw <= LAST_DRAWS
        return Race(8, self.duel_playouts, 40) if late and self.duel_playouts else None

    def _forced_win(self, view: View, rng: Random) -> Play | None:
        """The obvious move if that wins. Failing a sure win, one that only a pass would spoil."""
        obvious = play_of(RulesOfThumb()(view, rng))
        for seen in [view, without_passing(view)] if view.rules.passing else [view]:
            core = Core(seen, self.style)
            if (solution := core.solve(self.solver_work)).won:
                return obvious if core.solve(self.solver_work, obvious).won else solution.play
        return None


def favourites(core: Core, view: View, style: Style) -> list[Play]:
    """The network's order. Ordinary players keep odd combinations for the end of a game."""
    plays = core.plays(every=not style.ordinary or view.left_to_draw <= LAST_DRAWS)
    chances = dict(zip(plays, core.judge(plays), strict=True))
    return sorted(plays, key=lambda play: -chances[play])


def _winner(core: Core, plays: list[Play], race: Race, rng: Random) -> Play:
    """Each round gets an equal share of the playouts, and the worse half of the moves drops out."""
    rounds = (len(plays) - 1).bit_length()
    scores = dict.fromkeys(plays, 0.0)
    while len(plays) > 1:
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
