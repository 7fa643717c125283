"""Counting cards: all that a view says about where each card is."""

from typing import NamedTuple

from mustamaija_tui.bots.masks import WHOLE_DECK, cards_of, mask_of
from mustamaija_tui.bots.reading import habit_percent, kept_count, kept_odds
from mustamaija_tui.bots.repetition import may_pass
from mustamaija_tui.engine.cards import SUITS
from mustamaija_tui.engine.view import View


class Holding(NamedTuple):
    """One hand. Of its hidden cards, `kept` were chosen to stay and are drawn by `odds`."""

    known: int
    size: int
    kept: int
    odds: bytes
    habit_percent: int


class Knowledge(NamedTuple):
    """Cards are masks. The compiled core reads the fields in this order."""

    seat: int
    holdings: tuple[Holding, ...]
    table: int
    shown: int
    hidden: int
    turned: int
    trump: int
    stock_size: int
    may_not_pass: bool
    hand_size: int
    passing: bool
    draw_turned: bool
    lead_limit: bool


def knowledge_of(view: View) -> Knowledge:
    """The view must be that of the player to move."""
    if view.seat is None or view.seat != view.to_move:
        raise ValueError("a bot needs the view of the player to move")
    table, turned = mask_of(view.table), mask_of([view.turned] if view.turned else [])
    shown = sum(map(mask_of, view.known)) | table | turned
    hidden = WHOLE_DECK & ~shown & ~mask_of(view.hand) & ~mask_of(view.discarded)
    return Knowledge(
        seat=view.seat,
        holdings=tuple(_holding(view, seat, hidden) for seat in range(len(view.hand_sizes))),
        table=table,
        shown=shown,
        hidden=hidden,
        turned=turned,
        trump=SUITS.index(view.trump) if view.trump else -1,
        stock_size=view.stock_size,
        may_not_pass=not may_pass(view),
        hand_size=view.rules.hand_size,
        passing=view.rules.passing,
        draw_turned=view.rules.draw_turned,
        lead_limit=view.rules.lead_limit != "none",
    )


def is_open_ending(view: View) -> bool:
    """Two players and nothing to draw: counting tells both of them every card."""
    playing = len(view.hand_sizes) - len(view.out)
    return playing == 2 and not view.left_to_draw and view.trump is not None


def _holding(view: View, seat: int, hidden: int) -> Holding:
    known = view.hand if seat == view.seat else view.known[seat]
    kept = kept_count(view, seat) if seat != view.seat else 0
    odds = kept_odds(view, seat, cards_of(hidden)) if kept else bytes(52)
    return Holding(mask_of(known), view.hand_sizes[seat], kept, odds, habit_percent(view, seat))
