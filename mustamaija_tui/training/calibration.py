"""Fit the coach's chances to how games between the levels end, and write calibration.json."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.chances import CALIBRATION, circumstances, log_odds, same_move, stage_of
from mustamaija_tui.coach.counting import LATE, Effect
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import default_rules

SEED = 100
QUICK_LEVELS = LEVELS[: LEVELS.index("master")]
GAMES = {2: 2400, 3: 400, 4: 900, 5: 150}  # By the number of seats.
# The moves of a game share its outcome, so a few moves from each of many games tell the most.
EARLY_SHARE, LATE_SHARE = 0.02, 0.1
PRIOR_WEIGHT = 1  # Of leaving the chances unchanged.

# The search's chance after a move, the circumstances, and whether the player escaped.
Sample = tuple[float, list[float], bool]


def games_of(players: Sequence[str], count: int, seed: int) -> Iterator[tuple[Game, list[str]]]:
    """Finished games with seats rotated, each with the level in every seat."""
    arena = Arena(tuple(players), default_rules(len(players)), seed)
    equals = len(set(players)) == 1  # Rotating them would only repeat the deal.
    step = len(players) if equals else 1
    for outcome in arena.outcomes(range(0, count * step, step)):
        if outcome.loser is not None:
            seated = [players[player] for player in arena.seating(outcome.number)]
            yield arena.deal(outcome.number).play_all(outcome.moves), seated


def samples() -> dict[str, list[Sample]]:
    """By the stage of the game. In each game, a player of one level meets a table of another."""
    found, rng = defaultdict(list), Random(SEED)
    for seats in (seats for seats, count in GAMES.items() for _game in range(count)):
        one, others = rng.choices(QUICK_LEVELS, k=2)
        for game, levels in games_of([one] + [others] * (seats - 1), 1, rng.getrandbits(32)):
            ratings = list(map(rating, levels))
            for index, step in enumerate(game.steps):
                if rng.random() > (EARLY_SHARE if len(step.state.stock) > LATE else LATE_SHARE):
                    continue
                view, move = game.after(index).view(step.turn.seat), step.turn.move
                played = next(it for it in options(view, rng, [move]) if same_move(it.move, move))
                if not (played.proved or Effect.of(view, move).goes_out):
                    given, escaped = circumstances(view, ratings), game.state.loser != view.seat
                    found[stage_of(view)].append((played.chance, given, escaped))
    return found


def fit(stage: Sequence[Sample]) -> list[list[float]]:
    """The weights of the slope and of the offset: a logistic regression, by Newton's method."""
    inputs = np.array([np.outer([log_odds(told), 1], given).ravel() for told, given, _ in stage])
    escapes, identity = np.array([escaped for *_, escaped in stage]), np.eye(inputs.shape[1])
    unchanged, weights = identity[0], np.zeros(len(identity))
    for _step in range(20):
        fitted = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (fitted - escapes) + PRIOR_WEIGHT * (weights - unchanged)
        curvature = (inputs.T * fitted * (1 - fitted)) @ inputs
        weights -= np.linalg.solve(curvature + PRIOR_WEIGHT * identity, slope)
    return [[round(float(weight), 3) for weight in row] for row in weights.reshape(2, -1)]


if __name__ == "__main__":
    stages = {stage: fit(found) for stage, found in sorted(samples().items())}
    CALIBRATION.write_text(json.dumps(stages) + "\n", encoding="utf-8")
