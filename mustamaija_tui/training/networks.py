"""Train the networks by self-play: `python -m mustamaija_tui.training.networks STYLE`.

The collector's start from nothing, and the ordinary ones from the collector's.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mustamaija_tui.bots.library import CERTAIN, Player, library
from mustamaija_tui.bots.networks import COLLECTOR, ORDINARY, Style

Array = NDArray[Any]

# As in native/observation.h and native/network.h.
FEATURES, MOST_ACTIVE, NETWORKS = 770, 87, 4
FIRST_LAYER, SECOND_LAYER, UNIT = 64, 16, 512

ROUNDS_PER_ELDER = 25
BATCH = 1024
LAST_RATE = 1e-5
DECAY = 0.01
# The layers of native/network.h, each with the spread of its random beginnings.
LAYERS = (
    ((FEATURES, FIRST_LAYER), 0.05),
    ((SECOND_LAYER, FIRST_LAYER), 0.15),
    ((SECOND_LAYER,), 0.05),
    ((SECOND_LAYER,), 0.2),
)


@dataclass(frozen=True)
class Course:
    style: Style
    rounds: int
    rounds_for_two: int  # After these, the networks for two players stay as they are.
    first_rate: float
    examples_by_seats: dict[int, int]


COURSES = {
    # Trained for longer, the collector loses to `casual` far more often where it may not pass.
    "collector": Course(
        COLLECTOR, 2000, 800, 1.2e-3, {2: 36_000, 3: 7_000, 4: 13_000, 5: 4_000, 6: 4_000}
    ),
    "ordinary": Course(
        ORDINARY, 2000, 2000, 1e-3, {2: 37_000, 3: 6_000, 4: 17_000, 5: 3_000, 6: 3_000}
    ),
}


class Network:
    """One network in floating point, learning by AdamW."""

    def __init__(self, layers: list[Array]) -> None:
        self.layers = [layer.astype("f") for layer in layers]
        self.means = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.full_like(layer, 1e-6) for layer in self.layers]

    def __bytes__(self) -> bytes:
        return b"".join(np.rint(layer * UNIT).astype("<i2").tobytes() for layer in self.layers)

    def learn(self, inputs: csr_array, chances: Array, rate: float) -> float:
        """One step down the cross-entropy. Returns the mean squared error before it."""
        first, second, bias, last = self.layers
        hidden = np.maximum(inputs @ first, 0)
        deeper = np.maximum(hidden @ second.T + bias, 0)
        error = (1 + np.tanh(deeper @ last / 2)) / 2 - chances
        at_deeper = np.outer(error / BATCH, last) * (deeper > 0)
        at_hidden = at_deeper @ second * (hidden > 0)
        slopes = (
            inputs.T @ at_hidden,
            at_deeper.T @ hidden,
            at_deeper.sum(0),
            error @ deeper / BATCH,
        )
        for layer, slope, mean, square in zip(
            self.layers, slopes, self.means, self.squares, strict=True
        ):
            slope += 1e-12  # Keeps unused weights' averages clear of slow subnormal numbers.
            mean += 0.1 * (slope - mean)
            square += 0.002 * (slope * slope - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-7) + DECAY * layer)
        return float(np.mean(error**2))


def untrained(rng: np.random.Generator) -> list[Network]:
    return [
        Network([rng.normal(0, spread, shape) for shape, spread in LAYERS]) for _ in range(NETWORKS)
    ]


def stored(weights: bytes) -> list[Network]:
    shapes = [shape for shape, _ in LAYERS]
    ends = np.cumsum([np.prod(shape) for shape in shapes])[:-1]
    rows = np.frombuffer(weights, np.int16).reshape(NETWORKS, -1) / UNIT
    return [Network(list(map(np.ndarray.reshape, np.split(row, ends), shapes))) for row in rows]


def self_play(course: Course, learner: bytes, elder: bytes, rng: np.random.Generator) -> Array:
    """Shuffled rows laid out as native/selfplay.h's `Example`."""
    ordinary = course.style.ordinary
    company = (Player * 3)(Player(learner, ordinary), Player(elder, ordinary), COLLECTOR.player)
    parts = []
    for seats, count in course.examples_by_seats.items():
        parts.append(np.zeros((count, 3 + MOST_ACTIVE), np.uint16))
        library().self_play(company, seats, int(rng.integers(2**63)), parts[-1].ctypes.data, count)
    rows = np.concatenate(parts)
    return rows[rng.permutation(len(rows))]


def batches(rows: Array) -> Iterator[tuple[csr_array, Array]]:
    for start in range(0, len(rows) - BATCH + 1, BATCH):
        batch = rows[start : start + BATCH]
        chances, counts, active = batch[:, 1], batch[:, 2], batch[:, 3:]
        used = np.arange(active.shape[1]) < counts[:, None]
        columns, starts = active[used], np.append(0, counts.cumsum(dtype=int))
        inputs = csr_array((np.ones(len(columns), "f"), columns, starts), (BATCH, FEATURES))
        yield inputs, chances.astype("f") / CERTAIN


def train(course: Course, output: Path) -> None:
    rng = np.random.default_rng(0)
    networks = stored(COLLECTOR.weights) if course.style.ordinary else untrained(rng)
    elders, for_two = [], b""
    rates = np.linspace(course.first_rate, LAST_RATE, course.rounds).tolist()
    for done, rate in enumerate(rates, 1):
        learner = b"".join(map(bytes, networks))
        if done % ROUNDS_PER_ELDER == 1:
            elders.append(learner)
        rows = self_play(course, learner, elders[rng.integers(len(elders) // 3, len(elders))], rng)
        errors = [
            network.learn(*batch, rate)
            for index, network in enumerate(networks)
            for batch in batches(rows[rows[:, 0] == index])
        ]
        if done <= course.rounds_for_two:
            for_two = b"".join(map(bytes, networks[:2]))
        if done % 50 == 0 or done == course.rounds:
            output.write_bytes(for_two + b"".join(map(bytes, networks[2:])))
            print(f"round {done}: mean squared error {np.mean(errors):.4f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("style", choices=COURSES)
    parser.add_argument("--output", type=Path, help="instead of the shipped file")
    args = parser.parse_args()
    train(COURSES[args.style], args.output or COURSES[args.style].style.weights_file)
