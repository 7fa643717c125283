"""What a player can work out from their own view: what a move does, and what others may hold.

When two are left with nothing to draw they know every card, and perfect play can be worked out too.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import inf
from random import Random

from mustamaija_tui.bots.endings import OpenEnding, Solver
from mustamaija_tui.bots.masks import Play, mask_of, move_of
from mustamaija_tui.engine.cards import DECK, Card, Cards, beats, joined, without
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Move
from mustamaija_tui.engine.view import View

LATE = 8  # It is late in a game when no more cards than this are left to draw.
HANDS_SAMPLED = 600  # Enough to tell a risk to the nearest tenth.


@dataclass(frozen=True, slots=True)
class Effect:
    """What a move does to its player's hand."""

    played: Cards
    taken: Cards
    hand: Cards  # What the player holds after the move, before drawing.
    draws: int  # How many cards the player then draws.

    @staticmethod
    def of(view: View, move: Move) -> "Effect":
        taken = without(view.table, move.beaten) if isinstance(move, Answer) else ()
        hand = joined(without(view.hand, move.cards), taken)
        is_pass = not (move.cards or taken)
        # The hand is filled up from the pile, except after a pass.
        missing = 0 if is_pass else max(0, view.rules.hand_size - len(hand))
        draws = min(missing, view.left_to_draw)
        return Effect(tuple(sorted(move.cards)), taken, hand, draws)

    @property
    def goes_out(self) -> bool:
        """Whether the player is left with no cards and none to draw, and so escapes."""
        return not (self.hand or self.draws)

    @property
    def suits(self) -> int:
        """How many different suits are left in the hand."""
        return len({card.suit for card in self.hand})


def rivals(view: View) -> list[int]:
    """The others who are still in the game, in the order of play after the viewer."""
    seats = len(view.hand_sizes)
    viewer = view.seat or 0
    others = ((viewer + step) % seats for step in range(1, seats))
    return [seat for seat in others if seat not in view.out]


def unseen_cards(view: View) -> Cards:
    """The cards that are face down in the pile or in other hands."""
    known = (card for cards in view.known for card in cards)
    turned = [view.turned] if view.turned else []
    return without(DECK, (*view.hand, *view.table, *view.discarded, *known, *turned))


def known_hand(view: View, seat: int) -> Cards:
    """The cards that the rival in `seat` is sure to hold.

    These are the cards that the rival was seen to pick up. If all of the unseen cards must be in
    that hand too, the whole hand is known.
    """
    possible = joined(view.known[seat], unseen_cards(view))
    return possible if len(possible) == view.hand_sizes[seat] else view.known[seat]


def beaters_of(view: View, lead: Cards, hand: Cards) -> Cards:
    """The cards with which that hand beats the whole lead. Empty if it cannot."""
    cards = cheapest_defence(lead, hand, view.trump).cards
    return tuple(sorted(cards)) if len(cards) == len(lead) else ()


def beats_most_of_its_suit(view: View, card: Card) -> bool:
    """Whether the card beats at least half of the cards of its suit that others may yet lead."""
    known = (each for seat in rivals(view) for each in view.known[seat])
    same_suit = [each for each in (*unseen_cards(view), *known) if each.suit == card.suit]
    beaten = [each for each in same_suit if beats(card, each, view.trump)]
    return bool(beaten) and 2 * len(beaten) >= len(same_suit)


@lru_cache(64)
def risk_of(view: View, lead: Cards) -> float:
    """The estimated chance that the defender can beat the whole lead.

    It is estimated by sampling the defender's hidden cards. It is exactly 0 only when no possible
    hand beats the lead.
    """
    defender = rivals(view)[0]
    known = view.known[defender]
    hidden = view.hand_sizes[defender] - len(known)
    # The cards that the known part of the hand cannot beat each need a hidden card.
    needed = len(lead) - len(cheapest_defence(lead, known, view.trump).pairs)
    all_possible_cards = known + unseen_cards(view)
    if needed > hidden or not beaters_of(view, lead, all_possible_cards):
        return 0
    beating = sum(bool(beaters_of(view, lead, hand)) for hand in _possible_defences(view))
    return max(1, beating) / HANDS_SAMPLED  # Some hand does beat it, even if the sample had none.


def only_trumps_beat(view: View, lead: Cards) -> bool:
    """Whether the defender needs a trump to beat the whole lead, whichever cards they hold."""
    defender = rivals(view)[0]
    possible = view.known[defender] + unseen_cards(view)
    without_trumps = tuple(card for card in possible if card.suit != view.trump)
    return not beaters_of(view, lead, without_trumps)


@lru_cache(64)
def trump_cost_of(view: View, lead: Cards) -> float:
    """The estimated chance that the defender cannot beat the whole lead without using a trump."""
    costly = 0
    for hand in _possible_defences(view):
        plain_cards = tuple(card for card in hand if card.suit != view.trump)
        if not beaters_of(view, lead, plain_cards):
            costly += 1
    return costly / HANDS_SAMPLED


@lru_cache(4)
def _possible_defences(view: View) -> tuple[Cards, ...]:
    """Hands that the defender may hold: the known cards, filled up with random unseen ones."""
    defender = rivals(view)[0]
    unseen = unseen_cards(view)
    known = view.known[defender]
    hidden = view.hand_sizes[defender] - len(known)
    rng = Random(0)
    return tuple(known + tuple(rng.sample(unseen, hidden)) for _ in range(HANDS_SAMPLED))


def ending_of(view: View) -> OpenEnding:
    """The position of a game for two in which all cards are known, in the solver's form.

    The solver calls the player whose win it looks for the hero. Here that is the viewer.
    """
    rival = 1 - (view.seat or 0)
    return OpenEnding(
        hero=mask_of(view.hand),
        rival=mask_of(known_hand(view, rival)),
        table=mask_of(view.table),
        heros_turn=view.to_move == view.seat,
    )


def solver_for(view: View, work: float = inf) -> Solver:
    """An endgame solver for this game's rules and trump. `work` limits how long it may search."""
    assert view.trump
    return Solver(view.rules, view.trump, work)


def wins_by_force(view: View) -> bool:
    """Whether the viewer can win against any defence, or has won. All cards must be known."""
    return solver_for(view).wins(ending_of(view))


def quickest_win(view: View) -> Move | None:
    """The move that forces a win soonest, or None if no move forces a win.

    If several moves are equally quick, the one that plays the most cards is chosen.
    """
    solver = solver_for(view)
    ending = ending_of(view)
    moves = solver.moves_to_win(ending)
    if moves is None:
        return None
    quickest = (play for play in solver.plays(ending) if solver.wins(ending.after(play), moves - 1))
    return move_of(max(quickest, key=_cards_played), view)


def _cards_played(play: Play) -> int:
    card_mask, _beaten = play  # The mask has one bit set for each card.
    return card_mask.bit_count()


def perfect_defence(view: View, rng: Random) -> Move:
    """The best move in an ending for two where all cards are known. It serves as a `Bot`.

    It is a winning move if there is one, and otherwise the move that holds out the longest. `rng`
    is not used.
    """
    solver = solver_for(view)
    own = ending_of(view)
    # The solver tells whether its "hero" wins. Swap the sides to ask that about the opponent.
    ending = OpenEnding(hero=own.rival, rival=own.hero, table=own.table, heros_turn=False)
    plays = solver.plays(ending)
    for play in plays:
        if not solver.wins(ending.after(play)):
            return move_of(play, view)
    # Every move loses. Allow the opponent more and more moves, and keep only the plays that still
    # survive. The last plays to be kept are the ones that hold out the longest.
    for moves in count():
        lasting = [play for play in plays if not solver.wins(ending.after(play), moves)]
        if not lasting:
            break
        plays = lasting
    return move_of(plays[0], view)
