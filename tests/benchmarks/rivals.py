"""Opponents that are unlike the levels. Neither keeps to ordinary play."""

from itertools import groupby

from mustamaija_tui.bots.core import Core
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.masks import move_of
from mustamaija_tui.bots.networks import COLLECTOR
from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead

LAST_DRAWS = (0, 1)  # When it starts beating cards. Any earlier, and it loses to `casual`.
WORLDS = 100
SOLVER_WORK = 20_000


def recipe(view, rng):
    """Take everything, win the lead as the pile ends, and go out suit by suit."""
    early = view.left_to_draw > rng.choice(LAST_DRAWS)
    if view.phase == "answer":
        most = cheapest_defence(view.table, view.hand, view.trump)
        return Answer() if early or len(most.pairs) < len(view.table) else most
    if early:
        lowest = min(view.hand, key=lambda card: (card.suit == view.trump, card.rank))
        return Lead() if view.rules.passing else Lead((lowest,))
    suits = [tuple(cards) for _, cards in groupby(view.hand, lambda card: card.suit)]
    best = max(suits, key=lambda cards: (cards[0].suit != view.trump, MAIJA in cards, len(cards)))
    return Lead(best[: view.largest_lead])


def monte_carlo(view, rng):
    """No network's opinion: every plausible move is played out by rules of thumb."""
    core = Core(view, COLLECTOR)
    if is_open_ending(view) and (solution := core.solve(SOLVER_WORK)).won:
        return move_of(solution.play, view)
    plays = core.plays(every=False)
    chances = [estimate.chance for estimate in core.play_out(plays, WORLDS, 0, rng)]
    return unless_looping(view, move_of(plays[chances.index(max(chances))], view), rng)
