"""Exact play of an open ending. native/search.h says when a win counts as forced."""

from ctypes import c_uint64, pointer
from itertools import count
from math import inf
from typing import NamedTuple

from mustamaija_tui.bots import library as c
from mustamaija_tui.bots.knowledge import rules_of
from mustamaija_tui.bots.masks import NOTHING, Play
from mustamaija_tui.engine.cards import SUITS, Suit
from mustamaija_tui.engine.rules import Rules

MOST_SLOTS = 1 << 17  # For positions remembered; a megabyte.
UNLIMITED_WORK = 1 << 62


class OutOfWork(Exception):
    pass


class Ending(NamedTuple):
    """The hero is the player whose win is in question. Cards are masks."""

    hero: int
    rival: int
    table: int
    heros_turn: bool

    def after(self, play: Play) -> "Ending":
        cards, beaten = play
        hero, rival, table, turn = self
        hand = (hero if turn else rival) & ~cards | table & ~beaten
        keeps_turn = bool(table) and beaten == table
        hands = (hand, rival) if turn else (hero, hand)
        return Ending(*hands, 0 if table else cards, turn == keeps_turn)


class Solver:
    """Raises `OutOfWork` once it has visited `work` positions, in all its calls together."""

    def __init__(self, rules: Rules, trump: Suit, work: float = inf) -> None:
        self._rules, self._trump = rules, trump
        work = int(min(work, UNLIMITED_WORK))
        slots = min(MOST_SLOTS, max(1024, 1 << work.bit_length()))
        self._solver = c.Solver(pointer(c.Player(c.networks())), (c_uint64 * slots)(), slots, work)

    def plays(self, ending: Ending) -> list[Play]:
        """Every move that differs. Only the rival may pass."""
        found: list[Play] = []

        def note(_context: int, move: c.Move) -> bool:
            found.append((move.cards, move.beaten))
            return False

        c.library().visit_moves(self._position(ending), c.Visitor(note), None)
        may_pass = self._rules.passing and not (ending.table or ending.heros_turn)
        return [*found, NOTHING] if may_pass else found

    def moves_to_win(self, ending: Ending) -> int | None:
        """How many moves of their own the hero needs against the longest resistance."""
        return next(n for n in count() if self.wins(ending, n)) if self.wins(ending) else None

    def wins(self, ending: Ending, moves: float = inf) -> bool:
        """Whether the hero wins by force in at most so many moves of their own."""
        if not (ending.hero and ending.rival):
            return not ending.hero
        return self.winning_play(ending, moves) is not None

    def winning_play(self, ending: Ending, moves: float = inf) -> Play | None:
        """None if no win is forced. The move means something only on the hero's turn."""
        move, moves = c.Move(), int(min(moves, c.ANY_NUMBER))
        verdict = c.library().solve(self._solver, self._position(ending), 0, moves, move)
        if verdict == c.UNSOLVED:
            raise OutOfWork
        return (move.cards, move.beaten) if verdict == c.WON else None

    def _position(self, ending: Ending) -> c.Position:
        return c.Position(
            hands=(ending.hero, ending.rival),
            live=ending.hero | ending.rival | ending.table,
            table=ending.table,
            seats=2,
            playing=2,
            to_move=not ending.heros_turn,
            trump=SUITS.index(self._trump),
            rules=rules_of(self._rules),
        )
