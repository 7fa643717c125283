"""Measure strength at tables of three to six: `python -m mustamaija_tui.training.tables`.

It plays the levels and their characters at random tables, fits a model of who loses, and writes the
model's numbers to coach/tables.json. coach/odds.py describes the model.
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

# A seat's strength is a sum of terms. A term is named by its kind and its subject, such as
# ("level", "casual").
Term = tuple[str, str]
# How far from zero a term of each kind is expected to be. The fit draws each towards zero by this.
SPREADS = {"level": 1000, "size": 20, "habit": 50, "favour": 40, "pressure": 1}


class TableGame(NamedTuple):
    """Who played a game, and who lost it."""

    players: tuple[str, ...]  # By seat. Each is `LEVEL[:TEMPERAMENT]`.
    loser: int


def games(count: int, seed: int, with_master: bool = False) -> Iterator[TableGame]:
    """Play `count` games, each at a new random table, and yield those that have a loser."""
    rng = Random(seed)
    for _game in range(count):
        players = _masters_table(rng) if with_master else _quick_table(rng)
        arena = Arena(players, default_rules(len(players)), seed=rng.getrandbits(32))
        [played] = arena.outcomes(range(1))
        if played.loser is not None:
            yield TableGame(players, played.loser)


def _quick_table(rng: Random) -> tuple[str, ...]:
    """Pick random players for a table, leaving out `master`, which is slow.

    Most tables get levels that are close to each other.
    """
    middle = rng.randrange(len(QUICK_LEVELS))
    levels = QUICK_LEVELS[max(middle - NEIGHBOURS, 0) : middle + NEIGHBOURS + 1]
    if rng.random() < ANY_COMPANY:
        levels = QUICK_LEVELS
    return tuple(_player(name, rng) for name in rng.choices(levels, k=rng.choice(SIZES)))


def _masters_table(rng: Random) -> tuple[str, ...]:
    """Pick random players for a table with one `master`.

    Its rivals are the levels nearest to it, since games against those measure it best.
    """
    rivals = rng.choices(("strong", "expert", "expert", "collector"), k=rng.choice(SIZES) - 1)
    return ("master", *(_player(name, rng) for name in rivals))


def _player(level: str, rng: Random) -> str:
    """An arena player of this level, which at random has one of its characters' temperaments."""
    characters = [each for each in CHARACTERS.values() if each.level == level and each.temperament]
    if not characters or rng.random() < PLAIN_SEATS:
        return level
    return f"{level}:{rng.choice(characters).temperament}"


def fit(played: Sequence[TableGame]) -> TableFit:
    """Fit the model to these games.

    Strengths are shifted so that `casual` at a table of four has a strength of zero.
    """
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
    """The terms that add up to a seat's strength, each with the factor that it is multiplied by.

    A player is written as `LEVEL[:TEMPERAMENT]`. Two of the terms are about the player in the
    previous seat, whose leads this seat has to answer.
    """
    player = players[seat]
    previous = players[seat - 1]
    level = _level_of(player)
    terms: dict[Term, float] = {
        ("level", level): 1,
        ("size", f"{level} {len(players)}"): 1,  # How this level fares at a table of this size.
        ("pressure", ""): -rating(_level_of(previous)),  # Strong leads are harder to answer.
    }
    if ":" in player:
        terms["habit", player] = 1  # What the player's own temperament gains or costs.
    if ":" in previous or previous == "collector":
        terms["favour", previous] = 1  # What the previous player's way of leading gives this seat.
    return terms


def _level_of(player: str) -> str:
    return player.partition(":")[0]


def _likeliest_points(played: Sequence[TableGame]) -> dict[Term, float]:
    """Fit each term's value, in rating points, to who lost these games.

    This is a conditional logistic regression, solved by Newton's method.
    """
    tables = [[_terms(game.players, seat) for seat in range(len(game.players))] for game in played]
    names = sorted({name for table in tables for terms in table for name in terms})
    # Each game gets a matrix with a row for each seat and a column for each term. Multiplying a
    # row by `points` gives the log of that seat's odds of losing.
    inputs = [
        np.array([[terms.get(name, 0) for name in names] for terms in table]) / -POINTS_PER_LOG_ODDS
        for table in tables
    ]
    # A normal prior draws each term towards zero.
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
