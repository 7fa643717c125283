"""Ordinary play, and the collector's.

Left to itself, a strong player of a game for two takes nearly every challenge and passes. No
person plays so, and every level but the collector learns and searches within `is_ordinary`. Not
even the collector passes: that drags a game out for hundreds of moves, and wins no more often.
"""

from dataclasses import replace

from mustamaija_tui.engine.cards import beats, without
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.view import View

FULL_HAND = 10
HIGHEST_CHEAP_RANK = 10
LAST_DRAWS = 8


def is_ordinary(view: View, move: Move) -> bool:
    """No passing, and while there are cards to draw, no taking by choice beyond a full hand.

    With two players, a card is also beaten whenever a low one of its suit will do, until the last
    few draws: from there on, taking to time the ending is plain good play.
    """
    if isinstance(move, Lead):
        return bool(move.cards)
    if not view.left_to_draw:
        return True
    taken, spare = without(view.table, move.beaten), without(view.hand, move.cards)
    if len(taken) + len(spare) <= FULL_HAND:
        if len(view.hand_sizes) > 2 or view.left_to_draw <= LAST_DRAWS:
            return True
        spare = tuple(c for c in spare if c.rank <= HIGHEST_CHEAP_RANK and c.suit != view.trump)
    return not any(beats(card, led, view.trump) for led in taken for card in spare)


def without_passing(view: View) -> View:
    return replace(view, rules=replace(view.rules, passing=False)) if view.rules.passing else view
