"""The built-in computer players, by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.bots.temperaments import SOBER_FROM, TEMPERAMENTS, Temperament
from mustamaija_tui.engine.cards import MAIJA, Cards, beats, without
from mustamaija_tui.engine.deal import below
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View

Bot = Callable[[View, Random], Move]


def without_a_plan(view: View, rng: Random) -> Move:
    """A bot that leads the whole of any suit, and beats all that it can."""
    if view.phase == "answer":
        return cheapest_defence(view.table, view.hand, view.trump)
    return Lead(_any_suit(view.hand, rng)[: view.largest_lead])


def like_a_child(view: View, rng: Random) -> Move:
    """A bot that leads a card or two, holds on to Maija, and beats with any card that will do."""
    if view.phase == "lead":
        suit = _any_suit(without(view.hand, [MAIJA]) or view.hand, rng)
        one_or_two = 1 + below(2, rng)
        return Lead(suit[: min(view.largest_lead, one_or_two)])
    answer = Answer()
    for led in view.table:
        spare = without(view.hand, answer.cards)
        beaters = [card for card in spare if beats(card, led, view.trump)]
        if beaters:
            beater = beaters[below(len(beaters), rng)]
            answer = Answer((*answer.pairs, (led, beater)))
    return answer


def _any_suit(hand: Cards, rng: Random) -> Cards:
    """All the hand's cards of a suit that is chosen at random."""
    suits = sorted({card.suit for card in hand})
    suit = suits[below(len(suits), rng)]
    return tuple(card for card in hand if card.suit == suit)


@dataclass(frozen=True, slots=True)
class Level:
    """A bot that plays in its usual way, but now and then lapses into a poorer one."""

    rating: int  # Measured by training/ratings.py.
    usual: Bot
    lapses: float = 0  # The share of its moves that it makes in the poorer way.
    poorer: Bot = without_a_plan
    temperament: Temperament | None = None

    def __call__(self, view: View, rng: Random) -> Move:
        way = self.poorer if self.lapses and rng.random() < self.lapses else self.usual
        move = way(view, rng)
        if self.temperament and view.left_to_draw > SOBER_FROM:
            move = self.temperament(view, move)
        return unless_looping(view, move, rng)


def _searcher(**effort: Any) -> Bot:
    """A `search.Searcher` bot. `search` is imported at its first move, to keep the launch short."""

    def move(view: View, rng: Random) -> Move:
        from mustamaija_tui.bots.search import Searcher

        return Searcher(**effort)(view, rng)

    return move


def _by_thumb(view: View, rng: Random) -> Move:
    """The bot that plays by rules of thumb. `search` is imported late, to keep the launch short."""
    from mustamaija_tui.bots.search import by_thumb

    return by_thumb(view)


LADDER = {
    "playful": Level(670, without_a_plan, lapses=0.6, poorer=like_a_child),
    "beginner": Level(810, without_a_plan),
    "learner": Level(940, _by_thumb, lapses=0.35),
    "casual": Level(1000, _by_thumb),
    "skilled": Level(1120, _searcher(memory=0.87), lapses=0.17, poorer=_by_thumb),
    "strong": Level(1270, _searcher(memory=0.96, solver_work=1000), lapses=0.07, poorer=_by_thumb),
    "expert": Level(1430, _searcher(solver_work=20_000)),
    "master": Level(1580, _searcher(solver_work=500_000, playouts=1500)),
    "collector": Level(1760, _searcher(ordinary=False, solver_work=500_000)),
}
LEVELS = tuple(LADDER)


def level(name: str, temperament: str | None = None) -> Bot:
    """The built-in bot of this name, with a temperament if one is named."""
    if name not in LADDER:
        raise ValueError(f"no such level: {name!r}")
    if temperament is None:
        return LADDER[name]
    if temperament not in TEMPERAMENTS:
        raise ValueError(f"no such temperament: {temperament!r}")
    return replace(LADDER[name], temperament=TEMPERAMENTS[temperament])


def rating(name: str) -> int:
    """A level's Elo rating, from games for two. A lead of 400 points is odds of ten to one."""
    return LADDER[name].rating


def move_rng(seed: int, view: View) -> Random:
    """The random generator for one move. It depends only on the seed and the turn."""
    return Random(f"{seed} {view.seat} {len(view.history)}")
