"""Counting cards: all that a view says about where each card is."""

from typing import NamedTuple

from mustamaija_tui.bots.masks import WHOLE_DECK, mask_of
from mustamaija_tui.engine.cards import SUITS
from mustamaija_tui.engine.view import View, with_item


class Holding(NamedTuple):
    """One hand. Of its hidden cards, `kept` were chosen to stay and are drawn by `odds`."""

    known: int
    size: int
    kept: int = 0
    odds: bytes = bytes(52)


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
    hand_size: int
    passing: bool
    draw_turned: bool
    lead_limit: bool
    most_led: int


def knowledge_of(view: View) -> Knowledge:
    """The view must be that of the player to move."""
    if view.seat is None or view.seat != view.to_move:
        raise ValueError("a bot needs the view of the player to move")
    table, turned = mask_of(view.table), mask_of([view.turned] if view.turned else [])
    shown = sum(map(mask_of, view.known)) | table | turned
    hidden = WHOLE_DECK & ~shown & ~mask_of(view.hand) & ~mask_of(view.discarded)
    known = with_item(view.known, view.seat, view.hand)
    return Knowledge(
        seat=view.seat,
        holdings=tuple(map(Holding, map(mask_of, known), view.hand_sizes)),
        table=table,
        shown=shown,
        hidden=hidden,
        turned=turned,
        trump=SUITS.index(view.trump) if view.trump else -1,
        stock_size=view.stock_size,
        hand_size=view.rules.hand_size,
        passing=view.rules.passing,
        draw_turned=view.rules.draw_turned,
        lead_limit=view.rules.lead_limit != "none",
        most_led=view.rules.most_led or 13,
    )


def is_open_ending(view: View) -> bool:
    """Two players and nothing to draw: counting tells both of them every card."""
    playing = len(view.hand_sizes) - len(view.out)
    return playing == 2 and not view.left_to_draw and view.trump is not None


def possible_trumps(view: View) -> list[int]:
    """Suits by number. While trump is hidden it is any but spades."""
    return [SUITS.index(view.trump)] if view.trump else [0, 1, 2]
