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


@dataclass(frozen=True, slots=True)
class Level:
    """Plays in its `usual` way, but makes a share of its moves, its `lapses`, in a poorer one."""

    rating: int  # Measured by training/ratings.py.
    usual: Bot
    lapses: float = 0
    poorer: Bot = without_a_plan
    temperament: Temperament | None = None

    def __call__(self, view: View, rng: Random) -> Move:
        way = self.poorer if self.lapses and rng.random() < self.lapses else self.usual
        move = way(view, rng)
        if self.temperament and view.left_to_draw > SOBER_FROM:
            move = self.temperament(view, move)
        return unless_looping(view, move, rng)


def _searcher(**effort: Any) -> Bot:
    """A `search.Searcher` that is loaded at its first move, which keeps a launch short."""

    def move(view: View, rng: Random) -> Move:
        from mustamaija_tui.bots.search import Searcher

        return Searcher(**effort)(view, rng)

    return move


def _by_thumb(view: View, rng: Random) -> Move:
    from mustamaija_tui.bots.search import by_thumb

    return by_thumb(view)


LADDER = {
    "playful": Level(670, without_a_plan, 0.6, like_a_child),
    "beginner": Level(810, without_a_plan),
    "learner": Level(940, _by_thumb, 0.35),
    "casual": Level(1000, _by_thumb),
    "skilled": Level(1120, _searcher(memory=0.87), 0.17, _by_thumb),
    "strong": Level(1270, _searcher(memory=0.96, solver_work=1000), 0.07, _by_thumb),
    "expert": Level(1430, _searcher(solver_work=20_000)),
    "master": Level(1580, _searcher(solver_work=500_000, playouts=1500)),
    "collector": Level(1760, _searcher(ordinary=False, solver_work=500_000)),
}
LEVELS = tuple(LADDER)


def level(name: str, temperament: str | None = None) -> Bot:
    if name not in LADDER:
        raise ValueError(f"no such level: {name!r}")
    if temperament is None:
        return LADDER[name]
    if temperament not in TEMPERAMENTS:
        raise ValueError(f"no such temperament: {temperament!r}")
    return replace(LADDER[name], temperament=TEMPERAMENTS[temperament])


def rating(name: str) -> int:
    """On the Elo scale, from games for two: a lead of 400 points is odds of ten to one."""
    return LADDER[name].rating


def move_rng(seed: int, view: View) -> Random:
    """The randomness for one decision, so that a seed repeats a game even across undo."""
    return Random(f"{seed} {view.seat} {len(view.history)}")
