"""What the search asks of a core, compiled or not."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from random import Random
from typing import Protocol

from mustamaija_tui.bots.masks import Play
from mustamaija_tui.bots.style import ORDINARY, Style
from mustamaija_tui.engine.view import View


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
    """A core is made for one style and one view, that of the player to move."""

    def plays(self, every: bool) -> list[Play]:
        """The plausible moves of the style, or with `every` a few dozen of all that differ."""

    def judge(self, plays: list[Play]) -> list[float]:
        """The network's chance of escaping Maija after each move."""

    def play_out(self, plays: list[Play], worlds: int, turns: int, rng: Random) -> list[Estimate]:
        """Try every move in the same sampled worlds, for so many turns of the player's own.

        With no turns, everybody plays to the end by rules of thumb.
        """

    def solve(self, work: int, after: Play | None = None) -> Solution:
        """Whether the player wins an open ending by force, now or after the move given."""


def core_for(view: View, style: Style = ORDINARY) -> Core:
    if is_compiled():
        from mustamaija_tui.bots.compiled_core import CompiledCore

        return CompiledCore(view, style)
    from mustamaija_tui.bots.python.core import PythonCore

    return PythonCore(view, style)


@cache
def is_compiled() -> bool:
    try:
        import_module("mustamaija_tui.bots._native")
    except ImportError:
        return False
    return True
