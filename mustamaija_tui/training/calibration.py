"""Fit the coach's chances to how games between the levels end, and write calibration.json."""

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
    """Play games of one random level against another, and sample their moves by stage of game."""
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
    """A few of the game's moves, each with its stage. A move whose result is sure is left out."""
    ratings = [rating(level) for level in levels]
    for index, step in enumerate(game.steps):
        share = EARLY_SHARE if len(step.state.stock) > LATE else LATE_SHARE
        if rng.random() > share:
            continue
        view = game.after(index).view(step.turn.seat)
        move = step.turn.move
        weighed = options(view, rng, [move])
        played = next(option for option in weighed if same_move(option.move, move))
        if played.proved or Effect.of(view, move).goes_out:
            continue
        escaped = game.state.loser != view.seat
        yield stage_of(view), (played.chance, circumstances(view, ratings), escaped)


def fit(stage: Sequence[Sample]) -> list[list[float]]:
    """Fit a logistic regression of escaping on the search's chance, by Newton's method.

    The corrected log odds are `slope * log_odds(chance) + offset`. Slope and offset are each a
    weighted sum of the circumstances. Returns those two rows of weights.
    """
    rows = [np.outer([log_odds(chance), 1], given).ravel() for chance, given, _escaped in stage]
    inputs = np.array(rows)
    escapes = np.array([escaped for _chance, _given, escaped in stage])
    identity = np.eye(inputs.shape[1])
    unchanged = identity[0]  # The weights of a slope of 1 and no offset.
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
