"""Solving an open ending: two players are left and the pile is empty, so every card is known.

The "hero" is the player whose win is in question, and the "rival" is the other. A win is forced
only if it holds even when the rival may pass. The solving is done in C: see native/search.h.
"""

from ctypes import c_uint64, pointer
from itertools import count
from math import inf
from typing import NamedTuple

from mustamaija_tui.bots import library as c
from mustamaija_tui.bots.knowledge import rules_of
from mustamaija_tui.bots.masks import NOTHING, Play
from mustamaija_tui.engine.cards import SUITS, Suit
from mustamaija_tui.engine.rules import Rules

# The solver remembers a position in each slot. The most slots take a megabyte.
FEWEST_SLOTS = 1 << 10
MOST_SLOTS = 1 << 17
UNLIMITED_WORK = 1 << 62
# The seats of the two players in the library's position.
HERO = 0
RIVAL = 1


class OutOfWork(Exception):
    """The solver has visited as many positions as it was allowed to."""


class OpenEnding(NamedTuple):
    """A position of an open ending, with its cards as masks."""

    hero: int  # The hand of the player whose win is in question.
    rival: int  # The other hand.
    table: int
    heros_turn: bool

    def after(self, play: Play) -> "OpenEnding":
        """The position after the player to move has made this move."""
        cards, beaten = play
        hand = self.hero if self.heros_turn else self.rival
        taken = self.table & ~beaten
        hand = (hand & ~cards) | taken
        # An answer clears the table, and a lead puts its cards there.
        table = 0 if self.table else cards
        # A defender who beats every card leads next.
        keeps_turn = bool(self.table) and beaten == self.table
        if self.heros_turn:
            return OpenEnding(hand, self.rival, table, heros_turn=keeps_turn)
        return OpenEnding(self.hero, hand, table, heros_turn=not keeps_turn)


class Solver:
    """Works out whether the hero of an open ending wins by force.

    It raises `OutOfWork` once it has visited `work` positions, in all its calls together.
    """

    def __init__(self, rules: Rules, trump: Suit, work: float = inf) -> None:
        self._rules = rules
        self._trump = trump
        work = int(min(work, UNLIMITED_WORK))
        # The library needs a table of solved positions, whose size must be a power of two.
        next_power_of_two = 1 << work.bit_length()
        slots = min(MOST_SLOTS, max(FEWEST_SLOTS, next_power_of_two))
        memory = (c_uint64 * slots)()
        self._solver = c.Solver(pointer(c.Player(c.networks())), memory, slots, work)

    def plays(self, ending: OpenEnding) -> list[Play]:
        """The moves of the player to move. Moves that are equivalent are listed only once.

        A pass is listed only for the rival, because a win that needs a pass is not forced.
        """
        found: list[Play] = []

        def note(_context: int, move: c.Move) -> bool:
            found.append((move.cards, move.beaten))
            return False  # True would stop the visit.

        c.library().visit_moves(self._position(ending), c.Visitor(note), None)
        rival_leads = not ending.table and not ending.heros_turn
        may_pass = self._rules.passing and rival_leads
        return [*found, NOTHING] if may_pass else found

    def moves_to_win(self, ending: OpenEnding) -> int | None:
        """The hero's number of moves to win against best play. None if no win is forced."""
        if not self.wins(ending):
            return None
        return next(limit for limit in count() if self.wins(ending, limit))

    def wins(self, ending: OpenEnding, moves: float = inf) -> bool:
        """Whether the hero wins by force, making at most `moves` moves of their own."""
        if not ending.hero:  # The hero has played every card, and so has won.
            return True
        if not ending.rival:
            return False
        return self.winning_play(ending, moves) is not None

    def winning_play(self, ending: OpenEnding, moves: float = inf) -> Play | None:
        """A move with which the hero wins by force in at most `moves` moves, or else None.

        If it is the rival's turn, only whether the result is None has meaning: it is not a real
        move.
        """
        move = c.Move()
        moves = int(min(moves, c.ANY_NUMBER))
        verdict = c.library().solve(self._solver, self._position(ending), HERO, moves, move)
        if verdict == c.UNSOLVED:
            raise OutOfWork
        return (move.cards, move.beaten) if verdict == c.WON else None

    def _position(self, ending: OpenEnding) -> c.Position:
        """The ending in the C library's form."""
        return c.Position(
            hands=(ending.hero, ending.rival),
            live=ending.hero | ending.rival | ending.table,
            table=ending.table,
            seats=2,
            playing=2,
            to_move=HERO if ending.heros_turn else RIVAL,
            trump=SUITS.index(self._trump),
            rules=rules_of(self._rules),
        )
