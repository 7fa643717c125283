"""Computer players against each other. A game depends on nothing but the seed and its number."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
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


@dataclass(slots=True)
class Conduct:
    """How one player went about one game, while there were cards to draw.

    A run is of challenges taken whole though something could be beaten. Only beating ends it.
    """

    largest_hand: int
    run: int = 0
    longest_run: int = 0
    leads: int = 0
    passes: int = 0

    def note(self, view: View, move: Move) -> None:
        if not view.left_to_draw:
            return
        if isinstance(move, Lead):
            self.leads += 1
            self.passes += not move.cards
            return
        held = len(view.hand) + len(view.table) - 2 * len(move.pairs)
        self.largest_hand = max(self.largest_hand, held)
        if move.pairs:
            self.run = 0
        elif cheapest_defence(view.table, view.hand, view.trump).pairs:
            self.run += 1
            self.longest_run = max(self.longest_run, self.run)


@dataclass(frozen=True, slots=True)
class Outcome:
    """`loser` and the tuples go by player, not by seat. An unfinished game has no loser."""

    number: int
    moves: tuple[Move, ...]
    loser: int | None
    decisions: tuple[int, ...]
    seconds: tuple[float, ...]
    conduct: tuple[Conduct, ...]


@dataclass(frozen=True, slots=True)
class Arena:
    """A player is `LEVEL[:TEMPERAMENT]` or `exec:COMMAND`. Each rotation plays each deal."""

    players: tuple[str, ...]
    rules: Rules
    seed: int

    def deal_number(self, number: int) -> int:
        """Runs with different seeds share no deal."""
        return self.seed * DEALS_PER_SEED + number // len(self.players)

    def deal(self, number: int) -> Game:
        return Game.dealt(self.deal_number(number), len(self.players), self.rules)

    def seating(self, number: int) -> list[int]:
        """The player in each seat."""
        seats = len(self.players)
        return [(seat + number) % seats for seat in range(seats)]

    def play(self, number: int, bots: Sequence[Bot]) -> Outcome:
        state, seating = self.deal(number).state, self.seating(number)
        rngs = [Random(f"{self.seed} {number} {seat}") for seat in range(len(bots))]
        history: tuple[Turn, ...] = ()
        decisions, seconds = [0] * len(bots), [0.0] * len(bots)
        conduct = [Conduct(self.rules.hand_size) for _ in bots]
        while (seat := state.to_move) is not None and len(history) < MOVE_LIMIT:
            player, view = seating[seat], state.view(seat, history)
            began = perf_counter()
            move = bots[player](view, rngs[seat])
            seconds[player] += perf_counter() - began
            decisions[player] += 1
            conduct[player].note(view, move)
            state = play(state, move)[0]
            history += (Turn(seat, move),)
        loser = None if state.loser is None else seating[state.loser]
        moves = tuple(turn.move for turn in history)
        return Outcome(number, moves, loser, tuple(decisions), tuple(seconds), tuple(conduct))

    def outcomes(self, numbers: range) -> Generator[Outcome, None, None]:
        """These games, played in this process. Raises `BotFailure`."""
        with ExitStack() as programs:
            bots = [
                programs.enter_context(closing(OutsideBot(player.removeprefix(OUTSIDE))))
                if player.startswith(OUTSIDE)
                else level(*player.split(":"))
                for player in self.players
            ]
            for number in numbers:
                yield self.play(number, bots)
