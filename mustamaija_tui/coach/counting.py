"""What a player can work out from their own view: what a move does, and what others may hold.

When two are left with nothing to draw they know every card, and perfect play can be worked out too.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import inf
from random import Random

from mustamaija_tui.bots.endings import Ending, Solver
from mustamaija_tui.bots.masks import Play, mask_of, move_of
from mustamaija_tui.engine.cards import DECK, Cards, joined, without
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Move
from mustamaija_tui.engine.view import View

LATE = 8  # Cards left to draw.
HANDS_SAMPLED = 200


@dataclass(frozen=True, slots=True)
class Effect:
    """`hand` is what the player holds after the move, before drawing."""

    played: Cards
    taken: Cards
    hand: Cards
    draws: int

    @staticmethod
    def of(view: View, move: Move) -> "Effect":
        taken = without(view.table, move.beaten) if isinstance(move, Answer) else ()
        hand = joined(without(view.hand, move.cards), taken)
        room = max(0, view.rules.hand_size - len(hand)) if move.cards or taken else 0
        return Effect(tuple(sorted(move.cards)), taken, hand, min(room, view.left_to_draw))

    @property
    def goes_out(self) -> bool:
        return not (self.hand or self.draws)

    @property
    def suits(self) -> int:
        return len({card.suit for card in self.hand})


def rivals(view: View) -> list[int]:
    """The others who are still in the game, in the order of play after the viewer."""
    seats = len(view.hand_sizes)
    others = (((view.seat or 0) + step) % seats for step in range(1, seats))
    return [seat for seat in others if seat not in view.out]


def unseen_cards(view: View) -> Cards:
    """The cards that are face down in the pile or in other hands."""
    known = (card for cards in view.known for card in cards)
    turned = [view.turned] if view.turned else []
    return without(DECK, (*view.hand, *view.table, *view.discarded, *known, *turned))


def known_hand(view: View, seat: int) -> Cards:
    """The cards that a rival is sure to hold: seen picked up, or the only ones left."""
    possible = joined(view.known[seat], unseen_cards(view))
    return possible if len(possible) == view.hand_sizes[seat] else view.known[seat]


def beaters_of(view: View, lead: Cards, hand: Cards) -> Cards:
    """The cards with which that hand beats the whole lead. Empty if it cannot."""
    cards = cheapest_defence(lead, hand, view.trump).cards
    return tuple(sorted(cards)) if len(cards) == len(lead) else ()


@lru_cache(64)
def risk_of(view: View, lead: Cards) -> float:
    """The share of the defender's possible hands that beat the whole lead. 0 only if none does."""
    defender, unseen, rng = rivals(view)[0], unseen_cards(view), Random(0)
    known = view.known[defender]
    hidden = view.hand_sizes[defender] - len(known)
    needed = len(lead) - len(cheapest_defence(lead, known, view.trump).pairs)
    if needed > hidden or not beaters_of(view, lead, known + unseen):
        return 0
    hands = (known + tuple(rng.sample(unseen, hidden)) for _ in range(HANDS_SAMPLED))
    return max(1, sum(bool(beaters_of(view, lead, hand)) for hand in hands)) / HANDS_SAMPLED


def ending_of(view: View) -> Ending:
    """With the viewer as its hero."""
    hands = mask_of(view.hand), mask_of(known_hand(view, 1 - (view.seat or 0)))
    return Ending(*hands, mask_of(view.table), heros_turn=view.to_move == view.seat)


def solver_for(view: View, work: float = inf) -> Solver:
    assert view.trump
    return Solver(view.rules, view.trump, work)


def wins_by_force(view: View) -> bool:
    """Whether the viewer wins by force, or has won."""
    return solver_for(view).wins(ending_of(view))


def quickest_win(view: View) -> Move | None:
    """For the player to move, if they can force a win."""
    solver, ending = solver_for(view), ending_of(view)
    moves = solver.moves_to_win(ending)
    if moves is None:
        return None
    quickest = (play for play in solver.plays(ending) if solver.wins(ending.after(play), moves - 1))
    return move_of(max(quickest, key=lambda play: play[0].bit_count()), view)


def perfect_defence(view: View, rng: Random) -> Move:
    """A `Bot` that wins if it can, and otherwise holds out the longest."""
    solver, (own, other, table, _turn) = solver_for(view), ending_of(view)
    ending = Ending(other, own, table, heros_turn=False)
    plays: list[Play] = list(solver.plays(ending))
    if escape := next((play for play in plays if not solver.wins(ending.after(play))), None):
        return move_of(escape, view)
    for moves in count():
        lasting = [play for play in plays if not solver.wins(ending.after(play), moves)]
        if not lasting:
            break
        plays = lasting
    return move_of(plays[0], view)
