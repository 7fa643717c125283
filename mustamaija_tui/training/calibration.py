"""Fit the coach's chances to how games of equals end, and write them to calibration.json."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.coach.chances import CALIBRATION, LEAST_DOUBT, option_of, search, stage_of
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import default_rules

SEED = 100
LEVELS = ("strong", "expert")  # Weaker ones throw away so many won endings that little is foreseen.
GAMES = {2: 300, 3: 30, 4: 80}  # Of each level, by the number of seats.
SHARE_SAMPLED = 0.05  # The moves of a game share its outcome, so many games tell the most.
FEWEST_SAMPLES = 50  # Endings for two have hardly any, as nearly all are solved.
UNCHANGED = [1.0, 0.0]
PRIOR_WEIGHT = 5  # Of leaving the chances unchanged.


def games_of(players: Sequence[str], count: int, seed: int) -> Iterator[tuple[Game, list[str]]]:
    """Finished games with seats rotated, each with the level in every seat."""
    arena = Arena(tuple(players), default_rules(len(players)), seed)
    equals = len(set(players)) == 1  # Rotating them would only repeat the deal.
    step = len(players) if equals else 1
    for outcome in arena.outcomes(range(0, count * step, step)):
        if outcome.loser is not None:
            seated = [players[player] for player in arena.seating(outcome.number)]
            yield arena.deal(outcome.number).play_all(outcome.moves), seated


def samples() -> dict[str, list[tuple[float, bool]]]:
    """By stage, the search's chance after a move, and whether its player escaped."""
    found, rng = defaultdict(list), Random(SEED)
    for seed, level in enumerate(LEVELS, SEED):
        for seats, count in GAMES.items():
            for game, _levels in games_of([level] * seats, count, seed):
                for index, step in enumerate(game.steps):
                    if rng.random() < SHARE_SAMPLED:
                        view, move = game.after(index).view(step.turn.seat), step.turn.move
                        if not (option := option_of(move, search(view, [move]))).proved:
                            escaped = game.state.loser != view.seat
                            found[stage_of(view)].append((option.chance, escaped))
    return found


def fit(stage: Sequence[tuple[float, bool]]) -> list[float]:
    """The slope and offset of a logistic regression on the log of the odds, by Newton's method."""
    if len(stage) < FEWEST_SAMPLES:
        return UNCHANGED
    chances, escapes = np.array(stage, dtype=float).T
    chances = chances.clip(LEAST_DOUBT, 1 - LEAST_DOUBT)
    inputs = np.stack([np.log(chances / (1 - chances)), np.ones_like(chances)], axis=1)
    unchanged, line = np.array(UNCHANGED), np.zeros(2)
    for _step in range(20):
        fitted = 1 / (1 + np.exp(-inputs @ line))
        slope = inputs.T @ (fitted - escapes) + PRIOR_WEIGHT * (line - unchanged)
        curvature = (inputs.T * fitted * (1 - fitted)) @ inputs + PRIOR_WEIGHT * np.eye(2)
        line -= np.linalg.solve(curvature, slope)
    return [round(float(number), 3) for number in line]


if __name__ == "__main__":
    sampled = samples()
    stages = {stage: fit(sampled[stage]) for stage in json.loads(CALIBRATION.read_bytes())}
    for name, numbers in stages.items():
        print(f"{name}: {numbers} from {len(sampled[name])} moves")
    CALIBRATION.write_text(json.dumps(stages) + "\n", encoding="utf-8")
