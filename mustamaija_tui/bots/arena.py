"""Computer players against each other. A game depends on nothing but the seed and its number."""

import multiprocessing
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from time import perf_counter

from mustamaija_tui.bots.levels import Bot, level
from mustamaija_tui.bots.outside import BotFailure, OutsideBot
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
    # One for each game.
    lengths: list[int] = field(default_factory=list)
    largest_hands: list[int] = field(default_factory=list)
    longest_runs: list[int] = field(default_factory=list)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.losses += outcome.loser == self.player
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
        """Wilson's interval, which stays sound for rates near zero."""
        rate, pull = self.loss_rate, Z_95**2 / self.games
        centre = (rate + pull / 2) / (1 + pull)
        reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach))

    @property
    def seconds_per_move(self) -> float:
        return self.seconds / max(1, self.decisions)

    @property
    def pass_rate(self) -> float:
        return self.passes / max(1, self.leads)


def outcomes(arena: Arena, games: int, jobs: int) -> Generator[Outcome, None, None]:
    """In order of game number. Raises `BotFailure`. Closing the generator ends the workers.

    A process pool would not do: each worker owns outside bots, which it must close however the run
    ends, and it must not outlive a parent that is killed.
    """
    jobs = min(jobs, games)
    if jobs == 1:
        yield from arena.outcomes(range(games))
        return
    with ExitStack() as stack:
        shares = (range(job, games, jobs) for job in range(jobs))
        receivers = [stack.enter_context(_worker(arena, share)) for share in shares]
        for number in range(games):
            try:
                outcome = receivers[number % jobs]()
            except (EOFError, OSError) as error:  # The latter if it died halfway through sending.
                raise BotFailure("", "worker_lost") from error
            if isinstance(outcome, BotFailure):
                raise outcome
            yield outcome


@contextmanager
def _worker(arena: Arena, numbers: range) -> Iterator[Callable[[], Outcome | BotFailure]]:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(arena, numbers, sender.send), daemon=True)
    process.start()
    sender.close()
    try:
        with receiver:
            yield receiver.recv
    except BaseException:
        process.terminate()
        raise
    finally:
        process.join()


def _work(arena: Arena, numbers: range, send: Callable[[Outcome | BotFailure], None]) -> None:
    for name in {"SIGINT", "SIGHUP"} & set(dir(signal)):  # These are for the parent to act on.
        signal.signal(getattr(signal, name), signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _interrupt_once)
    with suppress(BrokenPipeError, KeyboardInterrupt), closing(arena.outcomes(numbers)) as games:
        try:
            for outcome in games:
                send(outcome)
        except BotFailure as failure:
            send(failure)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _interrupt_once(number: int, frame: object) -> None:
    """A signal to the whole process group arrives twice, since the parent passes it on."""
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
