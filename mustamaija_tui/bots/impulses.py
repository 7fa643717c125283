"""Playing with no plan, as people do in their first games."""

from random import Random

from mustamaija_tui.engine.cards import MAIJA, Cards, beats, without
from mustamaija_tui.engine.deal import below
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View


def without_a_plan(view: View, rng: Random) -> Move:
    """Leads the whole of any suit, and beats all that it can."""
    if view.phase == "answer":
        return cheapest_defence(view.table, view.hand, view.trump)
    return Lead(_any_suit(view.hand, rng)[: view.largest_lead])


def like_a_child(view: View, rng: Random) -> Move:
    """Leads a card or two and holds on to Maija, and beats with whatever catches the eye."""
    if view.phase == "lead":
        suit = _any_suit(without(view.hand, [MAIJA]) or view.hand, rng)
        return Lead(suit[: min(view.largest_lead, 1 + below(2, rng))])
    answer = Answer()
    for led in view.table:
        if able := [c for c in without(view.hand, answer.cards) if beats(c, led, view.trump)]:
            answer = Answer((*answer.pairs, (led, able[below(len(able), rng)])))
    return answer


def _any_suit(hand: Cards, rng: Random) -> Cards:
    suits = sorted({card.suit for card in hand})
    suit = suits[below(len(suits), rng)]
    return tuple(card for card in hand if card.suit == suit)
