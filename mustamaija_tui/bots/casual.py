"""A player with sound rules of thumb, who never looks ahead."""

from itertools import groupby
from random import Random

from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.engine.cards import MAIJA, Card, Cards, Suit
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View, next_seat

# A card's worth is its rank, and more for a trump; the rest is on that scale.
TRUMP_BONUS = 13
MAIJA_WORTH = 0
WORTH_KEEPING = 13
WORTH_OF_THE_LEAD = 6
WORTH_OF_A_DRAW = 8


def casual(view: View, rng: Random) -> Move:
    return unless_looping(view, _answer(view) if view.phase == "answer" else _lead(view), rng)


def _lead(view: View) -> Lead:
    """Shed the most rubbish while there are cards to draw; after that, the poorest whole suit."""

    def appeal(cards: Cards) -> float:
        relief = _relief(cards, view)
        return (relief if view.left_to_draw else relief / len(cards)) + _lead_kept(cards, view)

    suits = (cards for _, cards in groupby(view.hand, lambda card: card.suit))
    leads = [tuple(sorted(cards, key=lambda card: _worth(card, view.trump))) for cards in suits]
    if view.left_to_draw:
        leads = [_rubbish(cards, view.trump) for cards in leads]
    return Lead(tuple(sorted(max((cards[: view.largest_lead] for cards in leads), key=appeal))))


def _answer(view: View) -> Answer:
    """Beat everything if the lead is worth the cards, and otherwise only what comes cheap."""
    most = cheapest_defence(view.table, view.hand, view.trump)
    waste = sum(max(0, -_relief(pair, view)) for pair in most.pairs)
    if len(most.pairs) == len(view.table) and (waste <= WORTH_OF_THE_LEAD or not view.left_to_draw):
        return most
    return Answer(tuple(pair for pair in most.pairs if _relief(pair, view) >= 0))


def _rubbish(cards: Cards, trump: Suit | None) -> Cards:
    return tuple(card for card in cards if _worth(card, trump) < WORTH_KEEPING) or cards[:1]


def _relief(cards: Cards, view: View) -> int:
    """How much better off a hand is without these cards."""
    return sum(WORTH_OF_A_DRAW - _worth(card, view.trump) for card in cards)


def _lead_kept(cards: Cards, view: View) -> int:
    """A challenge is worth less when the defender was seen to pick up cards that beat it."""
    assert view.seat is not None
    known = view.known[next_seat(view.seat, len(view.known), view.out)]
    beaten = len(cheapest_defence(cards, known, view.trump).pairs)
    return 0 if beaten == len(cards) else WORTH_OF_THE_LEAD


def _worth(card: Card, trump: Suit | None) -> int:
    return MAIJA_WORTH if card == MAIJA else card.rank + TRUMP_BONUS * (card.suit == trump)
