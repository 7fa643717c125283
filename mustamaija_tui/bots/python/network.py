"""The network of native/network.c: a move's chance of escaping Maija."""

from math import tanh
from operator import mul

from mustamaija_tui.bots.masks import Play
from mustamaija_tui.bots.python.observation import Observation, features

FEATURES, FIRST_LAYER, SECOND_LAYER = 770, 64, 16
UNIT = 512
SECOND_AT = FEATURES * FIRST_LAYER
BIAS_AT = SECOND_AT + SECOND_LAYER * FIRST_LAYER
LAST_AT = BIAS_AT + SECOND_LAYER
SIZE = LAST_AT + SECOND_LAYER


def chance_after(weights: bytes, seen: Observation, play: Play) -> float:
    if not seen.left and play == (seen.hand, seen.table):
        return 1.0
    network = memoryview(weights).cast("h")[seen.network * SIZE :][:SIZE]
    rows = (network[feature * FIRST_LAYER :][:FIRST_LAYER] for feature in features(seen, play))
    first = [max(0, sum(column)) for column in zip(*rows, strict=True)]
    total = 0
    for unit in range(SECOND_LAYER):
        inputs = sum(map(mul, first, network[SECOND_AT + unit * FIRST_LAYER :]))
        total += max(0, inputs + network[BIAS_AT + unit] * UNIT) * network[LAST_AT + unit]
    return (1 + tanh(total / UNIT**3 / 2)) / 2
