"""A game as its starting position and its moves. Undo, saving, replay and rejoining use this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.deal import Start, deal
from mustamaija_tui.engine.moves import Move, Turn
from mustamaija_tui.engine.play import play, resign
from mustamaija_tui.engine.rules import Rules, default_rules
from mustamaija_tui.engine.state import State
from mustamaija_tui.engine.view import View


@dataclass(frozen=True, slots=True)
class Step:
    """A move, with the state after it and its uncensored events."""

    turn: Turn
    state: State
    events: ev.Events


@dataclass(frozen=True, slots=True)
class Resignation:
    """The end of a game that a player gave up. It is not a move, so it has no `Step`."""

    state: State
    events: ev.Events


@dataclass(frozen=True, slots=True)
class Game:
    """A game so far. It never changes: a move gives a new game."""

    rules: Rules
    start: Start
    steps: tuple[Step, ...] = ()
    resignation: Resignation | None = None

    @staticmethod
    def dealt(seed: int, seats: int = 2, rules: Rules | None = None) -> "Game":
        """A new game, shuffled by the deal number `seed`. The same number gives the same deal."""
        rules = rules or default_rules(seats)
        return Game(rules, deal(rules, seats, Random(seed)))

    @property
    def state(self) -> State:
        if self.resignation:
            return self.resignation.state
        return self.steps[-1].state if self.steps else State.at(self.rules, self.start)

    @property
    def resigned(self) -> int | None:
        """The seat that gave up, if the game ended that way."""
        return self.state.loser if self.resignation else None

    @property
    def over(self) -> bool:
        return self.state.phase == "over"

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple([step.turn.move for step in self.steps])

    def play(self, move: Move) -> "Game":
        return self.play_all([move])

    def play_all(self, moves: Iterable[Move]) -> "Game":
        """The game after these moves. Raises `IllegalMove`.

        `moves` is read lazily, so after an error the last move read is the illegal one.
        """
        return replace(self, steps=(*self.steps, *_steps(self.state, moves)))

    def resign(self, seat: int) -> "Game":
        """The game after that seat gives up. Raises `IllegalMove` if the seat is already out."""
        return replace(self, resignation=Resignation(*resign(self.state, seat)))

    def after(self, moves: int) -> "Game":
        """This game as it stood after that many moves, before anyone resigned."""
        return Game(self.rules, self.start, self.steps[:moves])

    def view(self, seat: int | None) -> View:
        """What that seat can see now. `None` is a spectator."""
        history = tuple([step.turn for step in self.steps])
        return self.state.view(seat, history)

    def events(self, seat: int | None) -> ev.Events:
        """All that one seat has seen, from the deal on."""
        return ev.seen_by(self.open_events(), seat)

    def open_events(self) -> ev.Events:
        """Every event from the deal on, with no cards hidden."""
        first = State.at(self.rules, self.start)
        public = first.view(seat=None)
        dealt = ev.Dealt(
            rules=self.rules,
            hands=first.hands,
            hand_sizes=public.hand_sizes,
            stock_size=public.stock_size,
            trump=public.trump,
            turned=public.turned,
            discarded=public.discarded,
        )
        return (dealt, ev.TurnBegan(self.start.leader, "lead"), *self.events_since(0))

    def events_since(self, moves: int) -> ev.Events:
        """The events that follow the first `moves` moves, with no cards hidden."""
        played = (event for step in self.steps[moves:] for event in step.events)
        resigning = self.resignation.events if self.resignation else ()
        return (*played, *resigning)


def _steps(state: State, moves: Iterable[Move]) -> Iterator[Step]:
    """Play the moves from this state, and yield a `Step` for each."""
    for move in moves:
        seat = state.to_move
        state, events = play(state, move)
        assert seat is not None
        yield Step(Turn(seat, move), state, events)
