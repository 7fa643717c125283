"""Helpers for making a bot lead as a person would. A "plain" card is one that is not a trump."""

from mustamaija_tui.engine.cards import MAIJA, Card, Cards, joined, without
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.view import View

HOARD = 19  # Only a player who collects on purpose comes to hold this many cards in a duel.


def plain_cards(view: View) -> Cards:
    """The cards of the hand that are not trumps. Maija is one of them."""
    return tuple(card for card in view.hand if card.suit != view.trump)


def suit_lead(view: View, first: Card) -> Lead:
    """A lead of `first` and the hand's other cards of its suit, as many as the rules allow.

    Maija is included only if she is `first`. While there are cards to draw, a trump is led alone.
    """
    if first.suit == view.trump and view.left_to_draw:
        return Lead((first,))
    suit = [card for card in view.hand if card.suit == first.suit]
    others = without(suit, [first, MAIJA])
    room_for_others = view.largest_lead - 1
    return Lead(joined([first], others[:room_for_others]))


def poorest_lead(view: View) -> Lead:
    """Lead the least useful cards: Maija with her suit, or else the lowest plain card's suit.

    The hand must have at least one card that is not a trump.
    """
    if MAIJA in view.hand:
        return suit_lead(view, MAIJA)
    return suit_lead(view, min(plain_cards(view), key=lambda card: card.rank))


def trumps_led_by_choice(view: View, move: Move) -> int:
    """How many trumps the move leads needlessly.

    That is 0 once the pile is empty, and if the hand has nothing but trumps.
    """
    if not isinstance(move, Lead) or not view.left_to_draw or not plain_cards(view):
        return 0
    return sum(card.suit == view.trump for card in move.cards)


def squanders_trumps(view: View, move: Move) -> bool:
    """Whether the move wastes trumps by leading several at once, as no person would.

    It is no waste in a duel against a player who hoards cards, since only trumps keep the lead
    then.
    """
    rivals_cards = sum(view.hand_sizes) - len(view.hand)
    against_collector = len(view.hand_sizes) == 2 and rivals_cards >= HOARD
    return trumps_led_by_choice(view, move) > 1 and not against_collector
