"""A game together with who played it and how."""

import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cache

from mustamaija_tui.engine.game import Game
from mustamaija_tui.text.players import KIND_NAMES, LEVEL_NAMES

MOST_MOVES = 10_000
GAMES_KEPT = 20

FinishingOrder = tuple[int, ...]
# The edition of the computer levels. When their strengths change, raise this and write their old
# ratings down in coach/rating.py.
LADDER = 3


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

    @property
    def is_evening(self) -> bool:
        return self.target is not None and len(self.losses) > 2

    def after(self, order: FinishingOrder) -> "Match":
        """The score with one more game counted, whose loser is last in `order`."""
        losses = tuple(count + (seat == order[-1]) for seat, count in enumerate(self.losses))
        return Match(losses, self.target, (*self.games, order)[-GAMES_KEPT:])


@dataclass(frozen=True, slots=True)
class Record:
    """A game and what is known about it.

    `match` is the score before this game, and `follows` the id of the match's previous game.
    `practice` marks a deal or position that had been seen before. `ladder` is the edition of the
    computer levels that the game was begun against. `game_id` is the same in every copy of one
    game, so that it is counted once; the first two releases wrote none. `stop` is the id of the
    tour's stop at which it is played.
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
    stop: str | None = None
    game_id: str | None = field(default=None, compare=False)
    follows: str | None = field(default=None, compare=False)

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.human]

    @property
    def counts_for_rating(self) -> bool:
        """Before games had ids, every unaided game against the second ladder was rated.

        Those still count, so that an upgrade changes nobody's rating.
        """
        if self.rated or self.game_id:
            return self.rated
        against_a_level = self.people and any(player.kind in LEVEL_NAMES for player in self.players)
        return bool(against_a_level) and self.ladder == 2 and self.game.over and not self.assisted

    @property
    def goes_on(self) -> bool:
        """Whether there is more to play: the rest of this game, or the next game of its match."""
        return not self.game.over or (self.score.target is not None and not self.score.decided)

    @property
    def is_secret(self) -> bool:
        """Whether its hidden cards must stay hidden, as those of a rated game do until it ends."""
        return self.rated and not self.game.over

    @property
    def assisted(self) -> bool:
        return self.undo_used or self.hints_used or self.practice

    @property
    def score(self) -> Match:
        """The match, with this game counted if it is over."""
        match = self.match or Match((0,) * len(self.players))
        state = self.game.state
        return match if state.loser is None else match.after((*state.out, state.loser))


def new_game_id() -> str:
    return os.urandom(8).hex()


def deal_of_the_day(day: date) -> int:
    """The deal's number, such as 20270131."""
    return int(f"{day:%Y%m%d}")


@cache  # Statistics ask this of the same few names for every game.
def person_key(name: str) -> str:
    """What all the spellings of one person's name have in common. No name is the default name."""
    storable = name.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", storable.strip() or KIND_NAMES["human"]).casefold()


def with_default_names(players: Sequence[Player]) -> tuple[Player, ...]:
    """Name the nameless after their kind, with the seat's number where several share one."""
    kinds = [player.kind for player in players]

    def default(seat: int, kind: str) -> str:
        return KIND_NAMES[kind] + (f" {seat + 1}" if kinds.count(kind) > 1 else "")

    return tuple(
        replace(player, name=player.name.strip() or default(seat, player.kind))
        for seat, player in enumerate(players)
    )
