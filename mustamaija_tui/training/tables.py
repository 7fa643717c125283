"""Measure strength at tables of three to six: `python -m mustamaija_tui.training.tables`."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.text.players import CHARACTERS

SIZES = (3, 4, 5, 6)
QUICK_LEVELS = tuple(name for name in LEVELS if name != "master")
NEIGHBOURS = 2  # Most tables have only levels that are at most this many steps from one level.
ANY_COMPANY = 0.2  # The share of tables at which any levels may meet.
PLAIN_SEATS = 0.4  # The share of seats that have no temperament, as a person's seat has none.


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
