"""The compiled core; its sources are in native/. Moves passed in must be legal."""

from mustamaija_tui.bots.knowledge import Knowledge
from mustamaija_tui.bots.masks import Play

_Player = tuple[bytes, bool, bool]  # `Style.player`

CERTAIN: int
FEATURES: int
FIRST_LAYER: int
NETWORKS: int
SECOND_LAYER: int
UNIT: int

def plays(player: _Player, knowledge: Knowledge, every: bool, /) -> list[Play]:
    """The plausible moves of the player's style, or up to 64 of all that differ."""

def judge(player: _Player, knowledge: Knowledge, plays: list[Play], /) -> list[int]:
    """The network's chance for each move."""

def play_out(
    player: _Player,
    knowledge: Knowledge,
    plays: list[Play],
    worlds: int,
    turns: int,
    seed: int,
    /,
) -> list[tuple[int, int]]:
    """Per move, the sum of its chances and of their squared differences from the first move's."""

def solve(
    player: _Player, knowledge: Knowledge, line: list[Play], work: int, /
) -> tuple[bool | None, Play]:
    """Whether the player wins by force after `line` (None if the work ran out), and by what."""

def trace(
    knowledge: Knowledge, line: list[Play], seed: int, /
) -> tuple[list[int], int, bytes, int]:
    """The hands, table, cards to draw and seat to move after `line` in one sampled world."""

def self_play(
    learner: _Player, elder: _Player, collector: _Player, seats: int, examples: int, seed: int, /
) -> bytes:
    """Examples to train on."""
