"""The built-in computer players, by name."""

from collections.abc import Callable
from importlib import import_module
from random import Random

from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

Bot = Callable[[View, Random], Move]

LEVELS = ("beginner", "casual", "strong", "master")


def level(name: str) -> Bot:
    """Levels are imported on first use, which keeps them out of start-up."""
    if name not in LEVELS:
        raise ValueError(f"no such level: {name!r}")
    bot: Bot = getattr(import_module(f"mustamaija_tui.bots.{name}"), name)
    return bot


def move_rng(seed: int, view: View) -> Random:
    """The randomness for one decision, so that a seed repeats a game even across undo."""
    return Random(f"{seed} {view.seat} {len(view.history)}")
