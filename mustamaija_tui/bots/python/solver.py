"""Exact play of an open ending, which can also count the moves to a win.

A win is forced only if it stands when the other side may pass at will, and passing never forces
one, since the pass can be passed back. So the hero never passes, and no line repeats.
"""

from collections.abc import Iterator
from itertools import count
from math import inf
from time import sleep
from typing import NamedTuple

from mustamaija_tui.bots.masks import NOTHING, SUIT_MASKS, Play, count_suits
from mustamaija_tui.bots.python.distinct import answers, leads, stoppable
from mustamaija_tui.engine.cards import SUITS, Suit
from mustamaija_tui.engine.rules import Rules

WORK_BETWEEN_PAUSES = 64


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
    """Raises `OutOfWork` once it has visited `work` positions."""

    def __init__(self, rules: Rules, trump: Suit, work: float = inf) -> None:
        self.work_done = 0
        self._work = work
        self._rules = rules
        self._trump = SUIT_MASKS[SUITS.index(trump)]
        # For each ending, the most moves found too few and the fewest found enough.
        self._bounds: dict[Ending, tuple[float, float | None]] = {}

    def plays(self, ending: Ending) -> Iterator[Play]:
        hero, rival, table, turn = ending
        hand, other = (hero, rival) if turn else (rival, hero)
        if table:
            yield from answers(hand, hand | other | table, table, self._trump)
            return
        yield from leads(hand, hand | other, self._largest_lead(other))
        if self._rules.passing and not turn:
            yield NOTHING

    def winning_plays(self, ending: Ending) -> Iterator[Play]:
        return (play for play in self.plays(ending) if self.wins(ending.after(play)))

    def moves_to_win(self, ending: Ending) -> int | None:
        """How many moves of their own the hero needs against the longest resistance."""
        return next(n for n in count() if self.wins(ending, n)) if self.wins(ending) else None

    def wins(self, ending: Ending, moves: float = inf) -> bool:
        """Whether the hero wins by force in at most so many moves of their own."""
        hero, rival, table, turn = ending
        if not (hero and rival and moves):
            return not hero
        if turn and not table and self._runs_out(hero, rival, moves):
            return True
        too_few, enough = self._bounds.get(ending, (0, None))
        if moves <= too_few or (enough is not None and moves >= enough):
            return moves > too_few
        self._count_work()
        outcomes = (self.wins(ending.after(play), moves - turn) for play in self.plays(ending))
        won = any(outcomes) if turn else all(outcomes)
        self._bounds[ending] = (too_few, moves) if won else (moves, enough)
        return won

    def _runs_out(self, hand: int, other: int, moves: float) -> bool:
        """Whether the leader can go out suit by suit. The last suit needs no luck."""
        suits, most = count_suits(hand), self._largest_lead(other)
        if suits > moves or any((hand & suit).bit_count() > most for suit in SUIT_MASKS):
            return False
        if self._rules.lead_limit != "none":
            return suits == 1
        return count_suits(stoppable(hand, other, self._trump)) <= 1

    def _largest_lead(self, defender: int) -> int:
        most = self._rules.most_led or 13
        return most if self._rules.lead_limit == "none" else min(most, defender.bit_count())

    def _count_work(self) -> None:
        self.work_done += 1
        if self.work_done > self._work:
            raise OutOfWork
        if not self.work_done % WORK_BETWEEN_PAUSES:
            sleep(0)  # Lets the screen's thread have the GIL.
