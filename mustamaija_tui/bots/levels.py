"""The built-in computer players, by name."""

from collections.abc import Callable
from importlib import import_module
from random import Random

from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

Bot = Callable[[View, Random], Move]

LEVELS = ("beginner", "casual", "strong", "master")
_RATINGS = {
    "playful": 600,
    "beginner": 760,
    "learner": 880,
    "casual": 1000,
    "skilled": 1130,
    "strong": 1260,
    "expert": 1390,
    "master": 1500,
    "collector": 1800,
}
_NEAREST_ORIGINAL = {
    "playful": "beginner",
    "learner": "beginner",
    "skilled": "casual",
    "expert": "strong",
    "collector": "master",
}


def rating(name: str) -> int:
    """On the Elo scale, from games for two: a lead of 400 points is odds of ten to one."""
    return _RATINGS[name]


def nearest_original(kind: str) -> str:
    """A kind of player that every release knows. Only the later levels are changed."""
    return _NEAREST_ORIGINAL.get(kind, kind)


def level(name: str) -> Bot:
    """Levels are imported on first use, which keeps them out of start-up."""
    if name not in LEVELS:
        raise ValueError(f"no such level: {name!r}")
    bot: Bot = getattr(import_module(f"mustamaija_tui.bots.{name}"), name)
    return bot


def move_rng(seed: int, view: View) -> Random:
    """The randomness for one decision, so that a seed repeats a game even across undo."""
    return Random(f"{seed} {view.seat} {len(view.history)}")
