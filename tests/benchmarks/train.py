"""Train the search's networks from nothing, by self-play: `python -m tests.benchmarks.train`."""

import argparse
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from mustamaija_tui.bots import _native as native

WEIGHTS = Path(native.__file__).with_name("weights.bin")
EXAMPLES_BY_SEATS = {2: 36_000, 3: 7_000, 4: 13_000, 5: 4_000, 6: 4_000}
ROUNDS_PER_ELDER = 25
# The two-player networks are kept as of this round. By the last they lose to `casual` far more
# often under the traditional rules.
LAST_ROUND_FOR_TWO = 800
BATCH = 512
FIRST_RATE, LAST_RATE = 1.2e-3, 1e-5
DECAY = 0.01


class Network:
    """The layers of native/network.h in floating point, learning by AdamW."""

    def __init__(self, rng):
        shapes = [
            ((native.FEATURES, native.FIRST_LAYER), 0.05),
            ((native.SECOND_LAYER, native.FIRST_LAYER), 0.15),
            (native.SECOND_LAYER, 0.05),
            (native.SECOND_LAYER, 0.2),
        ]
        self.layers = [rng.normal(0, spread, shape).astype("f") for shape, spread in shapes]
        self.means = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.full_like(layer, 1e-6) for layer in self.layers]

    def __bytes__(self):
        return b"".join(
            np.rint(layer * native.UNIT).astype("<i2").tobytes() for layer in self.layers
        )

    def learn(self, inputs, chances, rate):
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


def self_play(learner, elder, rng):
    """Shuffled rows laid out as native/selfplay.h's `Example`."""
    games = b"".join(
        native.self_play(learner, elder, seats, count, int(rng.integers(2**63)))
        for seats, count in EXAMPLES_BY_SEATS.items()
    )
    rows = np.frombuffer(games, np.uint16).reshape(sum(EXAMPLES_BY_SEATS.values()), -1)
    return rows[rng.permutation(len(rows))]


def batches(rows):
    for start in range(0, len(rows) - BATCH + 1, BATCH):
        batch = rows[start : start + BATCH]
        chances, counts, active = batch[:, 1], batch[:, 2], batch[:, 3:]
        used = np.arange(active.shape[1]) < counts[:, None]
        columns, starts = active[used], np.append(0, counts.cumsum(dtype=int))
        inputs = csr_array((np.ones(len(columns), "f"), columns, starts), (BATCH, native.FEATURES))
        yield inputs, chances.astype("f") / native.CERTAIN


def train(rounds, output):
    rng = np.random.default_rng(0)
    networks = [Network(rng) for _ in range(native.NETWORKS)]
    elders = []
    for done, rate in enumerate(np.linspace(FIRST_RATE, LAST_RATE, rounds).tolist(), 1):
        learner = b"".join(map(bytes, networks))
        if done % ROUNDS_PER_ELDER == 1:
            elders.append(learner)
        rows = self_play(learner, elders[rng.integers(len(elders) // 3, len(elders))], rng)
        errors = [
            [network.learn(*batch, rate) for batch in batches(rows[rows[:, 0] == index])]
            for index, network in enumerate(networks)
        ]
        if done % 50 == 0 or done == rounds:
            if done <= LAST_ROUND_FOR_TWO:
                for_two = b"".join(map(bytes, networks[:2]))
            output.write_bytes(for_two + b"".join(map(bytes, networks[2:])))
            print(f"round {done}: errors", *(f"{np.mean(e):.4f}" for e in errors), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    train(**vars(parser.parse_args()))
