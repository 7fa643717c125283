"""Games between computer players. Each game is determined by the arena's seed and its number."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from time import perf_counter

from mustamaija_tui.bots.levels import Bot, level
from mustamaija_tui.bots.outside import OutsideBot
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead, Move, Turn
from mustamaija_tui.engine.play import play
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.engine.view import View

MOVE_LIMIT = 2000
OUTSIDE = "exec:"
DEALS_PER_SEED = 10**9
Z_95 = 1.96


@dataclass(slots=True)
class Conduct:
    """Counts of how one player played in one game, up to the time when the pile ran out."""

    largest_hand: int
    # How many whole challenges the player has taken by choice since last beating a card.
    run: int = 0
    longest_run: int = 0
    leads: int = 0  # Turns to lead, passes included.
    passes: int = 0

    def note(self, view: View, move: Move) -> None:
        """Count a move that the player is about to make, unless the pile has run out."""
        if not view.left_to_draw:
            return
        if isinstance(move, Lead):
            self.leads += 1
            if not move.cards:
                self.passes += 1
            return
        taken = len(view.table) - len(move.pairs)
        hand_size_after = len(view.hand) - len(move.cards) + taken
        self.largest_hand = max(self.largest_hand, hand_size_after)
        if move.pairs:
            self.run = 0
        elif cheapest_defence(view.table, view.hand, view.trump).pairs:
            # The player takes everything, although a card could have been beaten.
            self.run += 1
            self.longest_run = max(self.longest_run, self.run)


@dataclass(frozen=True, slots=True)
class PlayedGame:
    """One game of the arena. Players go by their place in `Arena.players`, and not by seat."""

    number: int
    moves: tuple[Move, ...]
    loser: int | None  # None if the game reached the move limit.
    decisions: tuple[int, ...]  # How many moves each player made.
    seconds: tuple[float, ...]  # How long each player thought in all.
    conduct: tuple[Conduct, ...]


@dataclass(frozen=True, slots=True)
class Arena:
    """Numbered games between the same players. Each deal is played in every rotation of seats."""

    players: tuple[str, ...]  # Each is `LEVEL[:TEMPERAMENT]` or `exec:COMMAND`.
    rules: Rules
    seed: int

    def deal_number(self, number: int) -> int:
        """The number of the deal that game `number` uses.

        With n players, n games in a row share a deal, so that everyone plays it from every seat.
        """
        return self.seed * DEALS_PER_SEED + number // len(self.players)

    def deal(self, number: int) -> Game:
        return Game.dealt(self.deal_number(number), len(self.players), self.rules)

    def seating(self, number: int) -> list[int]:
        """For each seat, the index of its player in game `number`. Seats rotate at every game."""
        seats = len(self.players)
        return [(seat + number) % seats for seat in range(seats)]

    def play(self, number: int, bots: Sequence[Bot]) -> PlayedGame:
        """Play the game with this number. There is a bot for each of the `players`."""
        state = self.deal(number).state
        seating = self.seating(number)
        rngs = [Random(f"{self.seed} {number} {seat}") for seat in range(len(bots))]
        history: tuple[Turn, ...] = ()
        decisions = [0] * len(bots)
        seconds = [0.0] * len(bots)
        conduct = [Conduct(self.rules.hand_size) for _ in bots]
        while state.to_move is not None and len(history) < MOVE_LIMIT:
            seat = state.to_move
            player = seating[seat]
            view = state.view(seat, history)
            began = perf_counter()
            move = bots[player](view, rngs[seat])
            seconds[player] += perf_counter() - began
            decisions[player] += 1
            conduct[player].note(view, move)
            state, _events = play(state, move)
            history += (Turn(seat, move),)
        loser = None if state.loser is None else seating[state.loser]
        moves = tuple(turn.move for turn in history)
        return PlayedGame(number, moves, loser, tuple(decisions), tuple(seconds), tuple(conduct))

    def outcomes(self, numbers: range) -> Generator[PlayedGame, None, None]:
        """Play the games with these numbers, in this process, and yield each result.

        Outside bots are started first, and closed at the end. Raises `BotFailure`.
        """
        with ExitStack() as programs:
            bots: list[Bot] = []
            for player in self.players:
                if player.startswith(OUTSIDE):
                    program = OutsideBot(player.removeprefix(OUTSIDE))
                    bots.append(programs.enter_context(closing(program)))
                else:
                    bots.append(level(*player.split(":")))
            for number in numbers:
                yield self.play(number, bots)


@dataclass
class Standing:
    """One player's totals."""

    player: int
    games: int = 0
    losses: int = 0
    decisions: int = 0
    seconds: float = 0
    leads: int = 0
    passes: int = 0
    # These lists have one number for each game.
    lengths: list[int] = field(default_factory=list)
    largest_hands: list[int] = field(default_factory=list)
    longest_runs: list[int] = field(default_factory=list)

    def add(self, outcome: PlayedGame) -> None:
        self.games += 1
        if outcome.loser == self.player:
            self.losses += 1
        self.decisions += outcome.decisions[self.player]
        self.seconds += outcome.seconds[self.player]
        conduct = outcome.conduct[self.player]
        self.leads += conduct.leads
        self.passes += conduct.passes
        self.lengths.append(len(outcome.moves))
        self.largest_hands.append(conduct.largest_hand)
        self.longest_runs.append(conduct.longest_run)

    @property
    def loss_rate(self) -> float:
        return self.losses / self.games

    @property
    def ci95(self) -> tuple[float, float]:
        """The 95% confidence interval of the loss rate, by Wilson's formula."""
        rate = self.loss_rate
        pull = Z_95**2 / self.games  # How strongly the centre is drawn towards one half.
        centre = (rate + pull / 2) / (1 + pull)
        half_width = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        # Rounding must not leave the rate itself outside the interval.
        low = min(rate, centre - half_width)
        high = max(rate, centre + half_width)
        return max(0.0, low), min(1.0, high)

    @property
    def seconds_per_move(self) -> float:
        return self.seconds / max(1, self.decisions)

    @property
    def pass_rate(self) -> float:
        return self.passes / max(1, self.leads)
