"""Judging the moves of a game, each on what its player could know at the time."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from mustamaija_tui.bots.core import Core, core_for
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.levels import move_rng
from mustamaija_tui.bots.masks import Play, move_of, play_of
from mustamaija_tui.bots.master import master
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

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
            yield judge(game.after(index).view(step.turn.seat), step.turn.move)


def costliest(judgements: Iterable[Judgement], n: int = 3) -> list[Judgement]:
    """At most `n` mistakes, the worst first."""
    mistakes = (judgement for judgement in judgements if judgement.mistake)
    return sorted(mistakes, key=lambda judgement: -judgement.cost)[:n]


def judge(view: View, move: Move) -> Judgement:
    """The view must be that of the player to move."""
    assert view.seat is not None
    core, played = core_for(view), play_of(move)
    found = _solved(core, played) if is_open_ending(view) else None
    found = found or _sampled(core, played, view)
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
    won = core.solve(master.effort.solver_work, played).won
    if won is None:
        return None
    if won:
        return _Comparison(1.0, played, 1.0)
    best = core.solve(master.effort.solver_work)
    return _Comparison(0.0, best.play, float(bool(best.won)))


def _sampled(core: Core, played: Play, view: View) -> _Comparison:
    """The only rival is the hint, in fresh worlds, as the luck that chose it must not count."""
    rng = move_rng(0, view)
    hinted = play_of(master(view, rng))
    plays = list(dict.fromkeys([played, hinted]))
    estimates = core.play_out(plays, WORLDS, master.effort_for(view), rng)
    return _Comparison(estimates[0].chance, hinted, estimates[-1].chance, estimates[-1].error)
