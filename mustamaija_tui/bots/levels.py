"""The built-in computer players, by name."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from mustamaija_tui.bots.impulses import like_a_child, without_a_plan
from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.bots.rules_of_thumb import RulesOfThumb
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

Bot = Callable[[View, Random], Move]

RATINGS_FILE = Path(__file__).with_name("ratings.json")


@dataclass(frozen=True, slots=True)
class Level:
    """Plays in its `usual` way, but makes a share of its moves, its `lapses`, in a poorer one."""

    usual: Bot
    lapses: float = 0
    poorer: Bot = without_a_plan

    def __call__(self, view: View, rng: Random) -> Move:
        way = self.poorer if self.lapses and rng.random() < self.lapses else self.usual
        return unless_looping(view, way(view, rng), rng)


def _searcher(**effort: Any) -> Bot:
    """A `search.Searcher` that is loaded at its first move, which keeps a launch short."""

    def move(view: View, rng: Random) -> Move:
        from mustamaija_tui.bots.search import Searcher

        return Searcher(**effort)(view, rng)

    return move


_BY_THUMB = RulesOfThumb()
LADDER = {
    "playful": Level(without_a_plan, 0.6, like_a_child),
    "beginner": Level(without_a_plan),
    "learner": Level(_BY_THUMB, 0.35),
    "casual": Level(_BY_THUMB),
    "skilled": Level(_searcher(memory=0.87), 0.2, _BY_THUMB),
    "strong": Level(_searcher(memory=0.96, solver_work=1000), 0.12, _BY_THUMB),
    "expert": Level(_searcher(solver_work=20_000), 0.06, _BY_THUMB),
    "master": Level(_searcher(solver_work=500_000, table_playouts=3200, duel_playouts=400)),
    "collector": Level(
        _searcher(ordinary=False, solver_work=500_000, table_playouts=1600, duel_playouts=200)
    ),
}
LEVELS = tuple(LADDER)


def level(name: str) -> Bot:
    if name not in LADDER:
        raise ValueError(f"no such level: {name!r}")
    return LADDER[name]


def rating(name: str) -> int:
    """On the Elo scale, from games for two: a lead of 400 points is odds of ten to one."""
    return _ratings()[name]


def move_rng(seed: int, view: View) -> Random:
    """The randomness for one decision, so that a seed repeats a game even across undo."""
    return Random(f"{seed} {view.seat} {len(view.history)}")


@cache
def _ratings() -> dict[str, int]:
    return dict(json.loads(RATINGS_FILE.read_bytes()))
