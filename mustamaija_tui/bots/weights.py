"""The weights of the four networks, as tests/benchmarks/train.py wrote them."""

import sys
from array import array
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.bin")


@cache
def weights() -> bytes:
    """16-bit numbers in this machine's byte order, laid out as in native/network.h."""
    numbers = array("h", WEIGHTS.read_bytes())
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()
