"""Calibrate the coach's chances against real results, and write calibration.json.

The search estimates a player's chance of "escaping", which means not being left with Maija. This
plays games between the computer levels, and fits a correction to those estimates.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.calibration import CALIBRATION, circumstances, log_odds, stage_of
from mustamaija_tui.coach.chances import same_move
from mustamaija_tui.coach.counting import LATE, Effect
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import default_rules

SEED = 100
QUICK_LEVELS = LEVELS[: LEVELS.index("master")]
GAMES = {2: 2400, 3: 400, 4: 900, 5: 150}  # By the number of seats.
# The moves of a game share its outcome, so a few moves from each of many games tell the most.
EARLY_SHARE = 0.02
LATE_SHARE = 0.1
PRIOR_WEIGHT = 1  # How strongly the fit is drawn towards leaving the chances unchanged.
NEWTON_STEPS = 20

# The search's chance after a move, the circumstances, and whether the player escaped.
Sample = tuple[float, list[float], bool]


def games_of(players: Sequence[str], count: int, seed: int) -> Iterator[tuple[Game, list[str]]]:
    """Play `count` games, and yield each finished one with the names of the levels by seat."""
    arena = Arena(tuple(players), default_rules(len(players)), seed)
    # The arena repeats a deal for each seating. If all players are alike, skip the repeats.
    all_alike = len(set(players)) == 1
    step = len(players) if all_alike else 1
    for outcome in arena.outcomes(range(0, count * step, step)):
        if outcome.loser is not None:
            seated = [players[player] for player in arena.seating(outcome.number)]
            yield arena.deal(outcome.number).play_all(outcome.moves), seated


def samples() -> dict[str, list[Sample]]:
    """Play games between random levels, and return samples of their moves by stage of the game.

    In each game one seat has one level, and all the other seats share a second.
    """
    found = defaultdict(list)
    rng = Random(SEED)
    for seats, count in GAMES.items():
        for _game in range(count):
            one, other = rng.choices(QUICK_LEVELS, k=2)
            players = [one] + [other] * (seats - 1)
            for game, levels in games_of(players, 1, rng.getrandbits(32)):
                for stage, sample in _samples_of(game, levels, rng):
                    found[stage].append(sample)
    return found


def _samples_of(game: Game, levels: list[str], rng: Random) -> Iterator[tuple[str, Sample]]:
    """Yield (stage of the game, sample) for a few random moves of a finished game.

    A move whose result is certain is left out, since its chance needs no correction.
    """
    ratings = [rating(level) for level in levels]
    for index, step in enumerate(game.steps):
        sampling_rate = EARLY_SHARE if len(step.state.stock) > LATE else LATE_SHARE
        if rng.random() > sampling_rate:
            continue
        view = game.after(index).view(step.turn.seat)
        move = step.turn.move
        rated = options(view, rng, [move])
        played = next(option for option in rated if same_move(option.move, move))
        if played.proved or Effect.of(view, move).goes_out:
            continue
        escaped = game.state.loser != view.seat
        yield stage_of(view), (played.chance, circumstances(view, ratings), escaped)


def fit(observed: Sequence[Sample]) -> list[list[float]]:
    """Fit a logistic regression of escaping on the search's chance, by Newton's method.

    The corrected log odds are `slope * log_odds(chance) + offset`. Slope and offset are each a
    weighted sum of the circumstances. Returns those two rows of weights.
    """
    # A sample's row has its circumstances times the log odds, for the slope's weights, and then
    # its circumstances alone, for the offset's.
    rows = [np.outer([log_odds(chance), 1], given).ravel() for chance, given, _escaped in observed]
    inputs = np.array(rows)
    escapes = np.array([escaped for _chance, _given, escaped in observed])
    identity = np.eye(inputs.shape[1])
    # The fit is drawn towards these weights, which give a slope of 1 and an offset of 0.
    unchanged = identity[0]
    weights = np.zeros(len(identity))
    for _step in range(NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (fitted - escapes) + PRIOR_WEIGHT * (weights - unchanged)
        curvature = (inputs.T * fitted * (1 - fitted)) @ inputs
        weights -= np.linalg.solve(curvature + PRIOR_WEIGHT * identity, gradient)
    return [[round(float(weight), 3) for weight in row] for row in weights.reshape(2, -1)]


if __name__ == "__main__":
    stages = {stage: fit(found) for stage, found in sorted(samples().items())}
    CALIBRATION.write_text(json.dumps(stages) + "\n", encoding="utf-8")
