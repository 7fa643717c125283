"""Judging the moves of a game, each on what its player could know at the time."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from math import inf
from random import Random

from mustamaija_tui.bots.core import Core, Effort, core_for
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.levels import move_rng
from mustamaija_tui.bots.masks import Play, move_of, play_of
from mustamaija_tui.bots.search import race
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

EFFORT = Effort(moves=6, playouts=900, turns=4, solver_work=1_000_000)
WORLDS = 400
STANDARD_ERRORS = 3
SMALLEST_MISTAKE = 0.05


@dataclass(frozen=True, slots=True)
class Judgement:
    """`index` counts the moves before this one. Chances are of escaping Maija."""

    index: int
    seat: int
    move: Move
    chance: float
    best: Move
    best_chance: float
    mistake: bool

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


@dataclass(frozen=True, slots=True)
class _Comparison:
    chance: float
    best: Play
    best_chance: float
    error: float = 0


def review(game: Game, seats: Container[int]) -> Iterator[Judgement]:
    """One judgement for each move of these seats, worked out as it is asked for."""
    for index, step in enumerate(game.steps):
        if step.turn.seat in seats:
            yield _judge(game.after(index).view(step.turn.seat), step.turn.move)


def costliest(judgements: Iterable[Judgement], n: int = 3) -> list[Judgement]:
    """At most `n` mistakes, the worst first."""
    mistakes = (judgement for judgement in judgements if judgement.mistake)
    return sorted(mistakes, key=lambda judgement: -judgement.cost)[:n]


def _judge(view: View, move: Move) -> Judgement:
    assert view.seat is not None
    core, played = core_for(view), play_of(move)
    found = _solved(core, played) if is_open_ending(view) else None
    found = found or _sampled(core, played, move_rng(0, view))
    gap = found.best_chance - found.chance
    return Judgement(
        index=len(view.history),
        seat=view.seat,
        move=move,
        chance=found.chance,
        best=move_of(found.best, view) if gap > 0 else move,
        best_chance=max(found.best_chance, found.chance),
        mistake=gap > max(SMALLEST_MISTAKE, STANDARD_ERRORS * found.error),
    )


def _solved(core: Core, played: Play) -> _Comparison | None:
    won = core.solve(EFFORT.solver_work, played).won
    if won is None:
        return None
    if won:
        return _Comparison(1.0, played, 1.0)
    best = core.solve(EFFORT.solver_work)
    return _Comparison(0.0, best.play, float(bool(best.won)))


def _sampled(core: Core, played: Play, rng: Random) -> _Comparison:
    """A race flatters its winner, so the two moves are then compared in fresh worlds."""
    best = race(core, core.candidates()[: EFFORT.moves], EFFORT, rng, deadline=inf)
    estimates = core.play_out(list(dict.fromkeys([played, best])), WORLDS, EFFORT, rng)
    return _Comparison(estimates[0].chance, best, estimates[-1].chance, estimates[-1].error)
