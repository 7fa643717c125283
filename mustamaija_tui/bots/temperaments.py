"""Habits that show in a player's moves, whatever its level.

Each is given the move that the level would make, and returns the one that the habit prefers.
They are used only while there are cards to draw, so the hand is always full.
"""

from collections.abc import Callable

from mustamaija_tui.bots.leads import poorest_lead, trumps_led_by_choice
from mustamaija_tui.engine.cards import MAIJA, without
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View

Temperament = Callable[[View, Move], Move]

ROOMY_HAND = 10
LONG_SUIT = 3


def _thrifty(view: View, move: Move) -> Move:
    """Saves its trumps: it leads none needlessly, and takes a card rather than trump it.

    It does use trumps if taking the whole challenge would leave over `ROOMY_HAND` cards in its
    hand.
    """
    if isinstance(move, Lead):
        return poorest_lead(view) if trumps_led_by_choice(view, move) else move
    if len(view.hand) + len(view.table) > ROOMY_HAND:
        return move
    return Answer(tuple((led, card) for led, card in move.pairs if card.suit != view.trump))


def _fierce(view: View, move: Move) -> Move:
    """Beats all that it can."""
    return move if isinstance(move, Lead) else cheapest_defence(view.table, view.hand, view.trump)


def _hasty(view: View, move: Move) -> Move:
    """Leads Maija at the first chance, together with its lower spades."""
    keeps_maija = MAIJA in view.hand and MAIJA not in move.cards
    if isinstance(move, Answer) or not keeps_maija:
        return move
    spades = tuple(card for card in view.hand if card.suit == MAIJA.suit and card <= MAIJA)
    # Maija is the last of these, so she stays in the lead even if its size is limited.
    return Lead(spades[-view.largest_lead :])


def _sly(view: View, move: Move) -> Move:
    """Keeps Maija out of a lead. If Maija was the whole lead, it leads its poorest card instead."""
    if MAIJA not in move.cards:
        return move
    others = without(view.hand, [MAIJA])
    poorest = min(others, key=lambda card: (card.suit == view.trump, card.rank))
    return Lead(without(move.cards, [MAIJA]) or (poorest,))


def _bold(view: View, move: Move) -> Move:
    """Leads its longest non-trump suit instead of the planned lead, if that plays more cards.

    The suit must have at least `LONG_SUIT` cards.
    """
    plain = [card for card in view.hand if card.suit != view.trump]
    if isinstance(move, Answer) or not plain:
        return move
    suits = ([card for card in plain if card.suit == each.suit] for each in plain)
    longest = tuple(max(suits, key=len)[: view.largest_lead])
    if len(longest) >= LONG_SUIT and len(longest) > len(move.cards):
        return Lead(longest)
    return move


def _cautious(view: View, move: Move) -> Move:
    """Leads only one card of the planned lead: Maija if she is in it, or else the lowest."""
    if isinstance(move, Answer):
        return move
    return Lead((MAIJA,) if MAIJA in move.cards else move.cards[:1])


TEMPERAMENTS: dict[str, Temperament] = {
    "thrifty": _thrifty,
    "fierce": _fierce,
    "hasty": _hasty,
    "sly": _sly,
    "bold": _bold,
    "cautious": _cautious,
}
