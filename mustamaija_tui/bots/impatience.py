"""Breaking a circle, in which three or more players keep leading and taking the same cards.

Such a circle is dull to sit through, so an "impatient" bot changes its move to end it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from mustamaija_tui.bots.leads import plain_cards, suit_lead
from mustamaija_tui.bots.repetition import since_last_beating
from mustamaija_tui.bots.temperaments import Temperament
from mustamaija_tui.engine.cards import MAIJA, Card
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Lead, Move, Turn
from mustamaija_tui.engine.view import View

SAME_LEADS_A_GAME = 2  # The most times that an impatient player leads the same cards in a game.


def moving_on(view: View, move: Move, habit: Temperament) -> Move:
    """Return `move`, or a different move if `move` would keep the same cards going round.

    `habit` adjusts a move to the player's temperament. The new move follows it whenever it can.
    """
    playing = len(view.hand_sizes) - len(view.out)
    if playing == 2:  # Between two players, cards come back only after something has been beaten.
        return move
    if isinstance(move, Lead):
        return _fresh_lead(view, move, habit)
    if not move.pairs and _challenge_has_come_round(view):
        return habit(view, cheapest_defence(view.table, view.hand, view.trump))
    return move


def _challenge_has_come_round(view: View) -> bool:
    """Whether a card of the challenge was led earlier too, with nothing beaten since."""
    earlier = since_last_beating(view)[:-1]  # The last turn is the challenge itself.
    return any(card in view.table for turn in earlier for card in turn.move.cards)


def _fresh_lead(view: View, lead: Lead, habit: Temperament) -> Lead:
    """Return `lead`, or another lead if the player has made this one too often.

    A lead is fresh if the player has not made it since a card was last beaten, and has made it
    fewer than `SAME_LEADS_A_GAME` times in all. A fresh lead that `habit` leaves unchanged is
    preferred.
    """
    recent = _own_leads(view, since_last_beating(view))
    in_whole_game = _own_leads(view, view.history)

    def is_fresh(candidate: Lead) -> bool:
        cards = frozenset(candidate.cards)
        return cards not in recent and in_whole_game[cards] < SAME_LEADS_A_GAME

    if is_fresh(lead):
        return lead
    fresh = [other for other in _sensible_leads(view) if is_fresh(other)]
    for other in fresh:
        if habit(view, other) == other:
            return other
    return fresh[0] if fresh else lead


def _own_leads(view: View, turns: Iterable[Turn]) -> Counter[frozenset[Card]]:
    """How many times the player has led each set of cards in these turns."""
    own_moves = (turn.move for turn in turns if turn.seat == view.seat)
    return Counter(frozenset(move.cards) for move in own_moves if isinstance(move, Lead))


def _sensible_leads(view: View) -> Iterator[Lead]:
    """Whole suits and single cards, with Maija first and then from the poorest card up.

    Trumps are left out while there are cards to draw, unless the hand has nothing else.
    """

    def worth(card: Card) -> tuple[bool, bool, int]:
        """A sort key: Maija, then the other non-trumps by rank, and then the trumps by rank."""
        return card != MAIJA, card.suit == view.trump, card.rank

    plain = plain_cards(view)
    cards = plain if plain and view.left_to_draw else view.hand
    for first in sorted(cards, key=worth):
        yield suit_lead(view, first)
        yield Lead((first,))
