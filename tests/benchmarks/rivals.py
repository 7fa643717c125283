"""Recipes for collecting, written apart from those that the networks train against."""

from dataclasses import dataclass
from itertools import groupby

from mustamaija_tui.bots.knowledge import is_open_ending, knowledge_of
from mustamaija_tui.bots.masks import cards_of, move_of
from mustamaija_tui.bots.search import Core
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead

SOLVER_WORK = 20_000


@dataclass(frozen=True)
class Recipe:
    """Take everything until at most `turn` cards are left to draw, win the lead, and go out.

    Its name is `recipe-TURN`, with any of these after it, each after a dash:
    `short` leads the shortest plain suit first, and not Maija's or the longest;
    `safe` leads first a suit that the opponent cannot beat whatever they hold;
    `partly` beats what it can after its turn, even if that does not win the lead;
    `solves` plays a won ending perfectly.
    """

    turn: int
    short: bool = False
    safe: bool = False
    partly: bool = False
    solves: bool = False

    @staticmethod
    def named(name):
        _, turn, *habits = name.split("-")
        return Recipe(int(turn), **dict.fromkeys(habits, True))

    def __call__(self, view, rng):
        if self.solves and is_open_ending(view) and (found := Core(view).solve(SOLVER_WORK)).won:
            return move_of(found.play, view)
        early = view.left_to_draw > self.turn
        if view.phase == "answer":
            most = cheapest_defence(view.table, view.hand, view.trump)
            worth_it = self.partly or len(most.pairs) == len(view.table)
            return most if worth_it and not early else Answer()
        if early:
            lowest = min(view.hand, key=lambda card: (card.suit == view.trump, card.rank))
            return Lead() if view.rules.passing else Lead((lowest,))
        suits = (tuple(cards) for _, cards in groupby(view.hand, lambda card: card.suit))
        leads = (cards[: view.largest_lead] for cards in suits)
        return Lead(max(leads, key=lambda cards: self._appeal(cards, view)))

    def _appeal(self, cards, view):
        at_worst = view.known[1 - view.seat] + cards_of(knowledge_of(view).hidden)
        safe = self.safe and len(cheapest_defence(cards, at_worst, view.trump).pairs) < len(cards)
        size = (-len(cards),) if self.short else (MAIJA in cards, len(cards))
        return safe, cards[0].suit != view.trump, size
