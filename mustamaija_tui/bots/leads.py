"""The leads that a person would think of, and the one that a person would not."""

from mustamaija_tui.engine.cards import MAIJA, Card, Cards, joined, without
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.view import View

HOARD = 19  # Only a player who collects on purpose comes to hold this many cards in a duel.


def plain_cards(view: View) -> Cards:
    """The cards of the hand that are not trumps. Maija is one of them."""
    return tuple(card for card in view.hand if card.suit != view.trump)


def suit_lead(view: View, first: Card) -> Lead:
    """A lead of `first` and of the rest of its suit, as far as the rules allow.

    Maija goes only if she is `first`. While there are cards to draw, a trump goes alone.
    """
    if first.suit == view.trump and view.left_to_draw:
        return Lead((first,))
    suit = [card for card in view.hand if card.suit == first.suit]
    more = without(suit, [first, MAIJA])[: view.largest_lead - 1]
    return Lead(joined([first], more))


def poorest_lead(view: View) -> Lead:
    """A lead of Maija's suit, or else of the lowest plain card's. The hand must have one."""
    if MAIJA in view.hand:
        return suit_lead(view, MAIJA)
    return suit_lead(view, min(plain_cards(view), key=lambda card: card.rank))


def trumps_led_by_choice(view: View, move: Move) -> int:
    """How many trumps the move leads while there are cards to draw and a plain card in hand."""
    if not isinstance(move, Lead) or not view.left_to_draw or not plain_cards(view):
        return 0
    return sum(card.suit == view.trump for card in move.cards)


def squanders_trumps(view: View, move: Move) -> bool:
    """Whether the move leads several trumps by choice, which no person would do.

    It is allowed in a duel against a collector, where only trumps can keep the lead.
    """
    rivals_cards = sum(view.hand_sizes) - len(view.hand)
    against_collector = len(view.hand_sizes) == 2 and rivals_cards >= HOARD
    return trumps_led_by_choice(view, move) > 1 and not against_collector
