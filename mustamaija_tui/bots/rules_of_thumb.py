"""Sound rules of thumb, with no looking ahead."""

from dataclasses import dataclass
from itertools import groupby
from random import Random

from mustamaija_tui.bots.style import is_ordinary
from mustamaija_tui.engine.cards import MAIJA, Card, Cards, Suit
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View, next_seat

MAIJA_WORTH = 0


@dataclass(frozen=True, slots=True)
class RulesOfThumb:
    """A card's worth is its rank, and more for a trump; the rest is on that scale."""

    trump_bonus: int = 13
    worth_keeping: int = 13
    worth_of_the_lead: int = 6
    worth_of_a_draw: int = 8

    def __call__(self, view: View, rng: Random) -> Move:
        return self._answer(view) if view.phase == "answer" else self._lead(view)

    def _lead(self, view: View) -> Lead:
        """Shed the most rubbish while there are cards to draw; then the poorest whole suit."""

        def appeal(cards: Cards) -> float:
            relief = self._relief(cards, view) / (1 if view.left_to_draw else len(cards))
            return relief + self.worth_of_the_lead * _may_keep_the_lead(cards, view)

        suits = (cards for _, cards in groupby(view.hand, lambda card: card.suit))
        leads = [tuple(sorted(cards, key=lambda c: self._worth(c, view.trump))) for cards in suits]
        if view.left_to_draw:
            leads = [self._rubbish(cards, view.trump) for cards in leads]
        return Lead(tuple(sorted(max((cards[: view.largest_lead] for cards in leads), key=appeal))))

    def _answer(self, view: View) -> Answer:
        """Beat everything if the lead is worth the cards, and otherwise only what comes cheap."""
        most = cheapest_defence(view.table, view.hand, view.trump)
        waste = sum(max(0, -self._relief(pair, view)) for pair in most.pairs)
        worthwhile = waste <= self.worth_of_the_lead or not view.left_to_draw
        if len(most.pairs) == len(view.table) and worthwhile:
            return most
        cheap = Answer(tuple(pair for pair in most.pairs if self._relief(pair, view) >= 0))
        return cheap if is_ordinary(view, cheap) else most

    def _rubbish(self, cards: Cards, trump: Suit | None) -> Cards:
        return tuple(c for c in cards if self._worth(c, trump) < self.worth_keeping) or cards[:1]

    def _relief(self, cards: Cards, view: View) -> int:
        """How much better off a hand is without these cards."""
        return sum(self.worth_of_a_draw - self._worth(card, view.trump) for card in cards)

    def _worth(self, card: Card, trump: Suit | None) -> int:
        return MAIJA_WORTH if card == MAIJA else card.rank + self.trump_bonus * (card.suit == trump)


def _may_keep_the_lead(cards: Cards, view: View) -> bool:
    """Not if the defender was seen to pick up cards that beat them all."""
    assert view.seat is not None
    known = view.known[next_seat(view.seat, len(view.known), view.out)]
    return len(cheapest_defence(cards, known, view.trump).pairs) < len(cards)
