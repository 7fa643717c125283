"""What the search asks of a core, compiled or not."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from random import Random
from typing import Protocol

from mustamaija_tui.bots.masks import Play
from mustamaija_tui.engine.view import View


@dataclass(frozen=True, slots=True)
class Effort:
    """Thinking is counted in work and not in seconds, so that a seed repeats a game."""

    moves: int  # How many of the likeliest moves are tried.
    playouts: int  # In all, for one race.
    turns: int  # Of the player's own in a playout. With 0, rules of thumb play to the end.
    solver_work: int  # For an open ending on the table.


@dataclass(frozen=True, slots=True)
class Estimate:
    """A move's chance of escaping Maija, and the standard error of its gap to the first move's."""

    chance: float
    error: float

    @staticmethod
    def of(total: float, squares: float, first_total: float, worlds: int) -> "Estimate":
        """From sums over worlds: of chances, and of squared differences from the first move's."""
        gap = (total - first_total) / worlds
        variance = max(0.0, squares / worlds - gap * gap) / max(1, worlds - 1)
        return Estimate(total / worlds, variance**0.5)


@dataclass(frozen=True, slots=True)
class Solution:
    """`won` is None if the work ran out. `play` is a winning move, where one was asked for."""

    won: bool | None
    play: Play


class Core(Protocol):
    """A core is made for one view, that of the player to move."""

    def candidates(self) -> list[Play]:
        """Legal moves, the likeliest first."""

    def play_out(
        self, plays: list[Play], worlds: int, effort: Effort, rng: Random
    ) -> list[Estimate]:
        """Try every move in the same sampled worlds."""

    def solve(self, work: int, after: Play | None = None) -> Solution:
        """Whether the player wins an open ending by force, now or after the move given."""


def core_for(view: View) -> Core:
    if is_compiled():
        from mustamaija_tui.bots.compiled_core import CompiledCore

        return CompiledCore(view)
    from mustamaija_tui.bots.python.core import PythonCore

    return PythonCore(view)


@cache
def is_compiled() -> bool:
    try:
        import_module("mustamaija_tui.bots._native")
    except ImportError:
        return False
    return True
