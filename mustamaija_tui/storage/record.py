"""A game together with who played it and how."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from mustamaija_tui.engine.game import Game
from mustamaija_tui.text.players import KIND_NAMES

MOST_MOVES = 10_000
GAMES_KEPT = 20

FinishingOrder = tuple[int, ...]
LADDER = 2  # Raise this when the levels change enough that old games no longer rate a player.


@dataclass(frozen=True, slots=True)
class Player:
    """`kind` is "human", a level or "exec". A `command` is never written to or read from a file."""

    name: str
    kind: str = "human"
    command: str = field(default="", compare=False)

    @property
    def human(self) -> bool:
        return self.kind == "human"


@dataclass(frozen=True, slots=True)
class Match:
    """Per seat, the times left with Maija. The match ends when someone reaches `target`.

    `games` has the latest finishing orders, each loser last, as far as they are known.
    """

    losses: tuple[int, ...]
    target: int | None = None
    games: tuple[FinishingOrder, ...] = field(default=(), compare=False)

    @property
    def decided(self) -> bool:
        return self.target is not None and max(self.losses) >= self.target


@dataclass(frozen=True, slots=True)
class Record:
    """`match` is the score before this game. `practice` marks a deal or position seen before.

    `ladder` is the edition of the computer levels that the game was begun against.
    """

    game: Game
    players: tuple[Player, ...]
    started: datetime | None = None
    deal: int | None = None
    day: date | None = None
    match: Match | None = None
    undo_used: bool = False
    hints_used: bool = False
    practice: bool = False
    ladder: int = LADDER
    rated: bool = False

    @property
    def assisted(self) -> bool:
        return self.undo_used or self.hints_used or self.practice

    @property
    def score(self) -> Match:
        """The match, with this game counted if it is over."""
        match = self.match or Match((0,) * len(self.players))
        state = self.game.state
        if state.loser is None:
            return match
        losses = tuple(count + (seat == state.loser) for seat, count in enumerate(match.losses))
        return Match(losses, match.target, (*match.games, (*state.out, state.loser))[-GAMES_KEPT:])


def with_default_names(players: Sequence[Player]) -> tuple[Player, ...]:
    """Name the nameless after their kind, with the seat's number where several share one."""
    kinds = [player.kind for player in players]

    def default(seat: int, kind: str) -> str:
        return KIND_NAMES[kind] + (f" {seat + 1}" if kinds.count(kind) > 1 else "")

    return tuple(
        replace(player, name=player.name.strip() or default(seat, player.kind))
        for seat, player in enumerate(players)
    )
