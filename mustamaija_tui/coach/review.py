"""The review screen's way into the analysis."""

from collections.abc import Container, Iterable, Iterator

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.judgement import Judgement as Judgement
from mustamaija_tui.engine.game import Game


def review(game: Game, seats: Container[int]) -> Iterator[Judgement]:
    return Analysis(game).judge_all(seats)


def costliest(judgements: Iterable[Judgement]) -> list[Judgement]:
    return sorted((each for each in judgements if each.mistake), key=lambda each: -each.cost)[:3]
