"""Measure strength at tables of three to six: `python -m mustamaija_tui.training.tables`.

It plays the levels and their characters at random tables, and writes coach/tables.json with the
numbers under which those games' losers are likeliest. coach/odds.py has the model.
"""

from collections.abc import Iterator, Sequence
from math import log
from random import Random
from typing import NamedTuple

import msgspec
import numpy as np

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.odds import TABLES, TableFit
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.text.players import CHARACTERS

QUICK_GAMES = 12_000
MASTERS_GAMES = 240
SIZES = (3, 4, 5, 6)
QUICK_LEVELS = tuple(name for name in LEVELS if name != "master")
NEIGHBOURS = 2  # Most tables have only levels that are at most this many steps from one level.
ANY_COMPANY = 0.2  # The share of tables at which any levels may meet.
PLAIN_SEATS = 0.4  # The share of seats that have no temperament, as a person's seat has none.
NEWTON_STEPS = 8
POINTS_PER_LOG_ODDS = 400 / log(10)

# A seat's strength is a sum of terms. A term's name is its kind and whom it is about.
Term = tuple[str, str]
# How far from zero a term of each kind is expected to be. The fit draws each towards zero by this.
SPREADS = {"level": 1000, "size": 20, "habit": 50, "favour": 40, "pressure": 1}


class TableGame(NamedTuple):
    """Who played a game, and who lost it."""

    players: tuple[str, ...]  # By seat. Each is `LEVEL[:TEMPERAMENT]`.
    loser: int


def games(count: int, seed: int, with_master: bool = False) -> Iterator[TableGame]:
    """Play so many games, each at a random table of its own."""
    rng = Random(seed)
    for _game in range(count):
        players = _masters_table(rng) if with_master else _quick_table(rng)
        arena = Arena(players, default_rules(len(players)), seed=rng.getrandbits(32))
        [played] = arena.outcomes(range(1))
        if played.loser is not None:
            yield TableGame(players, played.loser)


def _quick_table(rng: Random) -> tuple[str, ...]:
    """The players of a table without `master`."""
    middle = rng.randrange(len(QUICK_LEVELS))
    levels = QUICK_LEVELS[max(middle - NEIGHBOURS, 0) : middle + NEIGHBOURS + 1]
    if rng.random() < ANY_COMPANY:
        levels = QUICK_LEVELS
    return tuple(_player(name, rng) for name in rng.choices(levels, k=rng.choice(SIZES)))


def _masters_table(rng: Random) -> tuple[str, ...]:
    """One `master` among the levels nearest to it, against which its losses tell the most."""
    rivals = rng.choices(("strong", "expert", "expert", "collector"), k=rng.choice(SIZES) - 1)
    return ("master", *(_player(name, rng) for name in rivals))


def _player(level: str, rng: Random) -> str:
    """The level by itself, or with the temperament of one of its characters."""
    cast = [each for each in CHARACTERS.values() if each.level == level and each.temperament]
    if not cast or rng.random() < PLAIN_SEATS:
        return level
    return f"{level}:{rng.choice(cast).temperament}"


def fit(played: Sequence[TableGame]) -> TableFit:
    """The numbers that explain these games best. Among four, `casual` has a strength of zero."""
    points = _likeliest_points(played)

    def strength(level: str, size: int) -> float:
        return points.get(("level", level), 0) + points.get(("size", f"{level} {size}"), 0)

    def of_kind(wanted: str) -> dict[str, int]:
        return {name: round(value) for (kind, name), value in points.items() if kind == wanted}

    zero = strength("casual", 4)
    strengths = {
        size: {level: round(strength(level, size) - zero) for level in LEVELS} for size in SIZES
    }
    pressure = round(points["pressure", ""], 3)
    return TableFit(strengths, of_kind("habit"), pressure, favours=of_kind("favour"))


def _terms(players: Sequence[str], seat: int) -> dict[Term, float]:
    """The terms of a seat's strength, each with the number that it is multiplied by."""
    player = players[seat]
    before = players[seat - 1]
    level = _level_of(player)
    terms: dict[Term, float] = {
        ("level", level): 1,
        ("size", f"{level} {len(players)}"): 1,
        ("pressure", ""): -rating(_level_of(before)),
    }
    if ":" in player:
        terms["habit", player] = 1
    if ":" in before or before == "collector":
        terms["favour", before] = 1
    return terms


def _level_of(player: str) -> str:
    return player.partition(":")[0]


def _likeliest_points(played: Sequence[TableGame]) -> dict[Term, float]:
    """Each term's value in points: a conditional logistic regression, by Newton's method."""
    tables = [[_terms(game.players, seat) for seat in range(len(game.players))] for game in played]
    names = sorted({name for table in tables for terms in table for name in terms})
    # A matrix for each game, with a row for each seat. Times the points, a row gives the log of
    # that seat's odds of losing.
    inputs = [
        np.array([[terms.get(name, 0) for name in names] for terms in table]) / -POINTS_PER_LOG_ODDS
        for table in tables
    ]
    prior = np.diag([SPREADS[kind] ** -2.0 for kind, _whom in names])
    points = np.zeros(len(names))
    for _step in range(NEWTON_STEPS):
        gradient = prior @ points
        curvature = prior.copy()
        for game, seats in zip(played, inputs, strict=True):
            odds = np.exp(seats @ points)
            chances = odds / odds.sum()
            centred = seats - chances @ seats
            gradient -= centred[game.loser]
            curvature += (centred.T * chances) @ centred
        points -= np.linalg.solve(curvature, gradient)
    return dict(zip(names, points.tolist(), strict=True))


def write(fitted: TableFit) -> None:
    TABLES.write_bytes(msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")


if __name__ == "__main__":
    write(fit([*games(QUICK_GAMES, seed=1), *games(MASTERS_GAMES, seed=2, with_master=True)]))
