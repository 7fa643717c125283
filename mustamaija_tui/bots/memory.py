"""Forgetting cards, as people do."""

from dataclasses import replace
from random import Random

from mustamaija_tui.bots.knowledge import knowledge_of
from mustamaija_tui.bots.masks import cards_of
from mustamaija_tui.engine.cards import MAIJA, Card, joined, without
from mustamaija_tui.engine.view import View


def as_remembered(view: View, memory: float, rng: Random) -> View:
    """The view of one who recalls this share of the cards seen, but always where Maija went.

    A forgotten card changes places with any other that the player cannot place.
    """

    def recalled(card: Card) -> bool:
        return card == MAIJA or rng.random() < memory

    view = replace(view, known=tuple(tuple(filter(recalled, cards)) for cards in view.known))
    gone = tuple(filter(recalled, view.discarded))
    unplaced = without(cards_of(knowledge_of(replace(view, discarded=gone)).hidden), [MAIJA])
    guessed = sorted(unplaced, key=lambda _: rng.random())[: len(view.discarded) - len(gone)]
    return replace(view, discarded=joined(gone, guessed))
