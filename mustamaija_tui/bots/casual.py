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
    """Shed the most rubbish while there are cards to draw, then whole suits, trumps last."""
    suits = [tuple(cards) for _, cards in groupby(view.hand, lambda card: card.suit)]
    suits = [tuple(sorted(cards, key=lambda card: _worth(card, view.trump))) for cards in suits]
    if view.left_to_draw:
        leads = [_rubbish(cards, view.trump)[: view.largest_lead] for cards in suits]
        best = max(leads, key=lambda cards: _relief(cards, view) + _lead_kept(cards, view))
    else:
        leads = [cards[: view.largest_lead] for cards in suits]
        best = max(
            leads, key=lambda cards: _relief(cards, view) / len(cards) + _lead_kept(cards, view)
        )
    return Lead(tuple(sorted(best)))


def _answer(view: View) -> Answer:
    """Beat everything if the lead is worth the cards, and otherwise only what comes cheap."""
    full = cheapest_defence(view.table, view.hand, view.trump)
    complete = len(full.pairs) == len(view.table)
    if complete and not view.left_to_draw:
        return full
    cheap = Answer(tuple(pair for pair in full.pairs if _relief(pair, view) >= 0))
    if complete and _relief(full.beaten + full.cards, view) + WORTH_OF_THE_LEAD >= _relief(
        cheap.beaten + cheap.cards, view
    ):
        return full
    return cheap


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
