"""A player who knows the rules and has no plan."""

from random import Random

from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.engine.deal import below
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.view import View


def beginner(view: View, rng: Random) -> Move:
    """Leads the whole of a random suit, and beats all that it can."""
    if view.phase == "answer":
        return cheapest_defence(view.table, view.hand, view.trump)
    suits = sorted({card.suit for card in view.hand})
    suit = suits[below(len(suits), rng)]
    cards = tuple(card for card in view.hand if card.suit == suit)
    return unless_looping(view, Lead(cards[: view.largest_lead]), rng)
