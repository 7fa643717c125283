"""The learned networks: one set for ordinary play, and one for the collector's."""

import sys
from array import array
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mustamaija_tui.bots.library import Player


@dataclass(frozen=True, slots=True)
class Style:
    """With `among_equals`, the others are taken to play just as well and in the same way."""

    ordinary: bool
    among_equals: bool = False

    @property
    def weights_file(self) -> Path:
        return Path(__file__).with_name("ordinary.bin" if self.ordinary else "collector.bin")

    @property
    def weights(self) -> bytes:
        """16-bit numbers in this machine's byte order, laid out as in native/network.h."""
        return _read_weights(self.weights_file)

    @property
    def player(self) -> Player:
        return Player(self.weights, self.ordinary, self.among_equals)


ORDINARY, COLLECTOR = Style(ordinary=True), Style(ordinary=False)


@cache
def _read_weights(path: Path) -> bytes:
    numbers = array("h", path.read_bytes())
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()
