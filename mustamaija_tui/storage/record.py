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
LADDER = 4


@dataclass(frozen=True, slots=True)
class Player:
    """Who plays a seat."""

    name: str
    kind: str = "human"  # Or a computer level, or "exec" for an outside bot.
    # What starts an outside bot. It is never written to a file or read from one.
    command: str = field(default="", compare=False)
    # The id of the person in the seat. Without one, the seat goes by its name.
    person: str | None = field(default=None, compare=False)
    # Whether the seat is a person's, and the level in `kind` only plays while they are away.
    stand_in: bool = False

    @property
    def human(self) -> bool:
        return self.kind == "human"


@dataclass(frozen=True, slots=True)
class Match:
    """The score over several games."""

    losses: tuple[int, ...]  # For each seat, the times left with Maija.
    target: int | None = None  # The match ends when someone has this many losses.
    # The latest finishing orders, each with its loser last, as far as they are known.
    games: tuple[FinishingOrder, ...] = field(default=(), compare=False)

    @property
    def decided(self) -> bool:
        return self.target is not None and max(self.losses) >= self.target

    @property
    def is_evening(self) -> bool:
        """Whether this is an evening: a match to a target among three or more players."""
        return self.target is not None and len(self.losses) > 2

    def after(self, order: FinishingOrder) -> "Match":
        """The score with one more game counted, whose loser is last in `order`."""
        loser = order[-1]
        losses = list(self.losses)
        losses[loser] += 1
        games = (*self.games, order)
        return Match(tuple(losses), self.target, games[-GAMES_KEPT:])


@dataclass(frozen=True, slots=True)
class Record:
    """A game and what is known about it."""

    game: Game
    players: tuple[Player, ...]
    started: datetime | None = None
    deal: int | None = None  # The deal's number, as `--seed` takes it.
    day: date | None = None  # The date, for a deal of the day.
    match: Match | None = None  # The score before this game.
    undo_used: bool = False
    hints_used: bool = False
    practice: bool = False  # The deal or position had been seen before.
    ladder: int = LADDER  # The edition of the computer levels that the game was begun against.
    rated: bool = False
    stop: str | None = None  # The id of the tour's stop at which it is played.
    # The same in every copy of a game, so that it counts once. The first two releases wrote none.
    game_id: str | None = field(default=None, compare=False)
    follows: str | None = field(default=None, compare=False)  # The id of the match's previous game.
    # The id of the match's first game. It holds the match together if a game between is missing.
    match_id: str | None = field(default=None, compare=False)
    ended: datetime | None = field(default=None, compare=False)  # Set as it enters the History.
    hosted: bool = field(default=False, compare=False)  # Whether it was played at a network table.
    # The indexes of the moves that the computer made in a person's seat.
    stand_in_moves: frozenset[int] = frozenset()

    @property
    def people(self) -> list[int]:
        """The seats that people play."""
        return [seat for seat, player in enumerate(self.players) if player.human]

    @property
    def counts_for_rating(self) -> bool:
        """Whether the game is part of its player's rating.

        Early releases wrote neither an id nor the `rated` flag. They rated every finished, unaided
        game against edition 2 of the computer levels, and those games still count.
        """
        is_from_early_release = not (self.rated or self.game_id)
        if not is_from_early_release:
            return self.rated
        if not self.people:
            return False
        against_a_level = any(player.kind in LEVEL_NAMES for player in self.players)
        return against_a_level and self.ladder == 2 and self.game.over and not self.assisted

    @property
    def goes_on(self) -> bool:
        """Whether there is more to play: the rest of this game, or the next game of its match."""
        if not self.game.over:
            return True
        return self.score.target is not None and not self.score.decided

    @property
    def is_untouched(self) -> bool:
        """Whether this is an ordinary deal in which no human player has moved yet.

        Such a game can be abandoned without counting. A rated game or a deal of the day is never
        untouched, because it counts from the moment that its cards are seen.
        """
        is_ordinary_deal = self.deal is not None and not (self.rated or self.day)
        if self.game.over or not self.people or not is_ordinary_deal:
            return False
        return not any(self.players[step.turn.seat].human for step in self.game.steps)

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
        match = self.match or Match(losses=(0,) * len(self.players))
        state = self.game.state
        if state.loser is None:
            return match
        finishing_order = (*state.out, state.loser)
        return match.after(finishing_order)

    def after(self, moves: int) -> "Record":
        """The record as it was when only this many moves had been made."""
        still_made = frozenset(index for index in self.stand_in_moves if index < moves)
        return replace(self, game=self.game.after(moves), stand_in_moves=still_made)

    def with_players(self, players: Sequence[Player]) -> "Record":
        """The record with other players in its seats.

        If a person takes over a computer's seat, the moves made there so far stay the computer's.
        """
        taken_over = [
            seat for seat, player in enumerate(players) if player.human and seat not in self.people
        ]
        steps = enumerate(self.game.steps)
        computer_moves = {index for index, step in steps if step.turn.seat in taken_over}
        return replace(
            self, players=tuple(players), stand_in_moves=self.stand_in_moves | computer_moves
        )

    def without_stand_ins(self) -> "Record":
        """The record, with each seat that the computer played for an absent person made human.

        That way the History counts the game as that person's.
        """
        if not any(player.stand_in for player in self.players):
            return self
        players = tuple(
            replace(player, kind="human", stand_in=False) if player.stand_in else player
            for player in self.players
        )
        return replace(self, players=players)


def new_game_id() -> str:
    return os.urandom(8).hex()


def deal_of_the_day(day: date) -> int:
    """The deal's number, such as 20270131."""
    return int(f"{day:%Y%m%d}")


@cache  # Statistics ask this of the same few names for every game.
def person_key(name: str) -> str:
    """A name normalized for comparing: trimmed and case-folded. An empty name means "Player"."""
    storable = name.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", storable.strip() or KIND_NAMES["human"]).casefold()


def with_default_names(players: Sequence[Player]) -> tuple[Player, ...]:
    """Give each player without a name the name of their kind, such as "Player".

    If several players are of the same kind, the seat's number is added: "Player 2".
    """
    kinds = [player.kind for player in players]

    def default(seat: int, kind: str) -> str:
        if kinds.count(kind) > 1:
            return f"{KIND_NAMES[kind]} {seat + 1}"
        return KIND_NAMES[kind]

    return tuple(
        replace(player, name=player.name.strip() or default(seat, player.kind))
        for seat, player in enumerate(players)
    )
