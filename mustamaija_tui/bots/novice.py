"""A player who is new to the game, and makes the mistakes that such people make."""

from dataclasses import dataclass
from random import Random

from mustamaija_tui.bots.leads import plain_cards, suit_lead
from mustamaija_tui.engine.cards import MAIJA, Card, beats, without
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View


@dataclass(frozen=True, slots=True)
class Novice:
    """A `Bot` that beats all it can, and does not remember which cards have gone or been taken.

    Each field is the probability that the bot makes that mistake when it can. Like any person,
    the bot leads trumps only when it has nothing else.
    """

    clings_to_maija: float  # It keeps Maija instead of leading her.
    leads_high: float  # It leads the suit of its highest card, instead of its lowest.
    leads_one: float  # It leads one card, though more of that suit would go.
    overspends: float  # It beats with its highest card, though a lower one would do.

    def __call__(self, view: View, rng: Random) -> Move:
        if view.phase == "lead":
            return self._lead(view, rng)
        return self._answer(view, rng)

    def _lead(self, view: View, rng: Random) -> Lead:
        first = self._first_card(view, rng)
        if rng.random() < self.leads_one:
            return Lead((first,))
        return suit_lead(view, first)

    def _first_card(self, view: View, rng: Random) -> Card:
        """Choose the card to lead. The caller may add more cards of its suit."""
        plain = without(plain_cards(view), [MAIJA])
        if MAIJA in view.hand and (not plain or rng.random() >= self.clings_to_maija):
            return MAIJA
        choose = max if rng.random() < self.leads_high else min
        return choose(plain or view.hand, key=lambda card: card.rank)

    def _answer(self, view: View, rng: Random) -> Answer:
        """The cheapest defence, with some of its cards swapped for higher ones of their suit."""
        cheapest = cheapest_defence(view.table, view.hand, view.trump)
        spare = without(view.hand, cheapest.cards)
        pairs = []
        for led, beater in cheapest.pairs:
            higher = [card for card in spare if beats(card, beater, trump=None)]
            if higher and rng.random() < self.overspends:
                beater = max(higher)
                spare = without(spare, [beater])
            pairs.append((led, beater))
        return Answer(tuple(pairs))
