"""The built-in computer players, by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from mustamaija_tui.bots.impatience import moving_on
from mustamaija_tui.bots.novice import Novice
from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.bots.temperaments import TEMPERAMENTS, Temperament
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

Bot = Callable[[View, Random], Move]


@dataclass(frozen=True, slots=True)
class Level:
    """A bot that plays in its usual way, but now and then lapses into a poorer one."""

    rating: int  # In a duel. Measured by training/ratings.py.
    usual: Bot
    lapses: float = 0  # The share of its moves that it makes in the poorer way.
    poorer: Bot | None = None
    impatient: bool = True  # Whether it breaks a circle at once, even if going on would pay.
    temperament: Temperament | None = None

    def __call__(self, view: View, rng: Random) -> Move:
        """Choose a move, adjust it to the temperament, and change it if play goes in circles."""
        if self.poorer and rng.random() < self.lapses:
            move = self.poorer(view, rng)
        else:
            move = self.usual(view, rng)
        move = self._with_habit(view, move)
        if self.impatient:
            move = moving_on(view, move, self._with_habit)
        return unless_looping(view, move, rng)

    def _with_habit(self, view: View, move: Move) -> Move:
        """The move, adjusted by the temperament. That applies only until the pile is empty."""
        if self.temperament and view.left_to_draw:
            return self.temperament(view, move)
        return move


def _searcher(**effort: Any) -> Bot:
    """Make a bot that is a `search.Searcher` with these arguments.

    The `search` module is imported only at the bot's first move, to keep the launch short.
    """

    def move(view: View, rng: Random) -> Move:
        from mustamaija_tui.bots.search import Searcher

        return Searcher(**effort)(view, rng)

    return move


def _by_thumb(view: View, rng: Random) -> Move:
    """The bot that plays by rules of thumb. `search` is imported late, to keep the launch short."""
    from mustamaija_tui.bots.search import by_thumb

    return by_thumb(view)


_CHILD = Novice(clings_to_maija=0.8, leads_high=0.7, leads_one=0.65, overspends=0.7)
_BEGINNER = Novice(clings_to_maija=0.6, leads_high=0.5, leads_one=0.45, overspends=0.5)

LADDER = {
    "playful": Level(670, _CHILD),
    "beginner": Level(810, _BEGINNER),
    "learner": Level(940, _by_thumb, lapses=0.5, poorer=_BEGINNER),
    "casual": Level(1000, _by_thumb),
    "skilled": Level(1120, _searcher(memory=0.87), lapses=0.17, poorer=_by_thumb),
    "strong": Level(1270, _searcher(memory=0.96, solver_work=1000), lapses=0.07, poorer=_by_thumb),
    "expert": Level(1430, _searcher(solver_work=20_000), impatient=False),
    "master": Level(1580, _searcher(solver_work=500_000, playouts=1500), impatient=False),
    "collector": Level(1690, _searcher(ordinary=False, solver_work=500_000), impatient=False),
}
LEVELS = tuple(LADDER)


def level(name: str, temperament: str | None = None) -> Bot:
    """The built-in bot of this name, with a temperament if one is named.

    A bot with a temperament is a character at a table of people, so it is impatient at any level.
    """
    if name not in LADDER:
        raise ValueError(f"no such level: {name!r}")
    if temperament is None:
        return LADDER[name]
    if temperament not in TEMPERAMENTS:
        raise ValueError(f"no such temperament: {temperament!r}")
    return replace(LADDER[name], impatient=True, temperament=TEMPERAMENTS[temperament])


def rating(name: str) -> int:
    """A level's Elo rating, from games for two. A lead of 400 points is odds of ten to one."""
    return LADDER[name].rating


def move_rng(seed: int, view: View) -> Random:
    """The random generator for one move. It depends only on the seed and the turn."""
    return Random(f"{seed} {view.seat} {len(view.history)}")
