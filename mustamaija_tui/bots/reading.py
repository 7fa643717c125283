"""Reading a hand from its player's moves: what stays in a hand is not a fair sample of the deck."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mustamaija_tui.bots.knowledge import knowledge_of
from mustamaija_tui.bots.library import Knowledge
from mustamaija_tui.bots.masks import (
    MAIJA_MASK,
    SUIT_MASKS,
    WHOLE_DECK,
    above,
    cards_of,
    mask_of,
    play_of,
    suit_around,
)
from mustamaija_tui.engine.cards import DECK, SUITS
from mustamaija_tui.engine.view import View

FACTORS_FILE = Path(__file__).with_name("reading.json")
MOVES_READ = 16  # Of one seat.
LOW = mask_of(card for card in DECK if card.rank <= 6)
MIDDLING = mask_of(card for card in DECK if 6 < card.rank <= 10)
TOP = mask_of(card for card in DECK if card.rank >= 13)


class Evidence(NamedTuple):
    """One move. Each clue multiplies the odds of its cards by the factor fitted for its name."""

    fresh: float  # The share of the hidden cards that were newly drawn before it.
    clues: dict[str, int]


def knowledge_with_hands_read(view: View) -> Knowledge:
    """With odds for the hidden cards that each of the other players chose to keep."""
    knowledge = knowledge_of(view)
    for seat in range(len(view.hand_sizes)):
        if seat != view.seat and (kept := kept_count(view, seat)):
            knowledge.kept[seat] = kept
            knowledge.odds[seat][:] = _odds(evidence(view, seat), knowledge.hidden)
    return knowledge


def kept_count(view: View, seat: int) -> int:
    """About how many of a seat's hidden cards were there before its last move."""
    hidden = view.hand_sizes[seat] - len(view.known[seat])
    last = next((turn.move for turn in reversed(view.history) if turn.seat == seat), None)
    if last is None:
        return 0
    drew = view.left_to_draw and view.hand_sizes[seat] == view.rules.hand_size
    return max(0, hidden - len(last.cards)) if drew else hidden


def evidence(view: View, seat: int) -> list[Evidence]:
    """A seat's latest moves."""
    trumps = SUIT_MASKS[SUITS.index(view.trump)] if view.trump else 0
    return [
        Evidence(fresh, _answer(table, cards, beaten, trumps) if table else _lead(cards, trumps))
        for fresh, table, cards, beaten in list(_moves_of(view, seat))[-MOVES_READ:]
    ]


def _lead(cards: int, trumps: int) -> dict[str, int]:
    if not cards:
        return {}
    plain = WHOLE_DECK & ~trumps & ~MAIJA_MASK
    suit, top = suit_around(cards) & ~MAIJA_MASK, _highest(cards & ~MAIJA_MASK)
    return {
        "lead": WHOLE_DECK,
        "lead: trumps": trumps,
        "lead: Maija": MAIJA_MASK,
        "lead: low cards": plain & LOW,
        "lead: middling cards": plain & MIDDLING,
        "lead: kings and aces": plain & TOP,
        "lead: lower cards of its suit": suit & top - 1 if top else 0,
        "lead: higher cards of its suit, but no king or ace": suit & plain & above(top) & ~TOP,
        "lead of trumps, kings or aces: plain cards": plain & ~TOP if top & (trumps | TOP) else 0,
    }


def _answer(table: int, cards: int, beaten: int, trumps: int) -> dict[str, int]:
    suit, taken = suit_around(table) & ~MAIJA_MASK, table & ~beaten & ~MAIJA_MASK
    would_beat = suit & above(taken & -taken)
    cheaper = suit & above(_highest(beaten)) & (~0 if cards & ~suit else ~above(_highest(cards)))
    trumped_with = _highest(cards & ~suit)
    return {
        "answer": WHOLE_DECK,
        "answer: trumps": trumps,
        "answer: cards up to ten that beat one taken": would_beat & ~trumps & (LOW | MIDDLING),
        "answer: other cards that beat one taken": would_beat & (trumps | ~(LOW | MIDDLING)),
        "answer: trumps, if a plain card was taken": trumps if taken & ~trumps else 0,
        "answer: cheaper cards that would have done": cheaper,
        "answer: trumps below the one played": trumps & trumped_with - 1 if trumped_with else 0,
    }


def _highest(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def _odds(moves: list[Evidence], hidden: int) -> bytes:
    """A weight for each card of the deck. None that is hidden has zero: players surprise.

    The evidence adds up move by move: one who has drawn half the pile holds the best of it.
    """
    odds = dict.fromkeys(cards_of(hidden), 1.0)
    for fresh, clues in moves:
        odds = {card: fresh + (1 - fresh) * each for card, each in odds.items()}
        for name, cards in clues.items():
            for card in cards_of(cards & hidden):
                odds[card] *= _factors()[name]
    most = max(odds.values(), default=1)
    return bytes(max(1, round(255 * odds[card] / most)) if card in odds else 0 for card in DECK)


def _moves_of(view: View, seat: int) -> Iterator[tuple[float, int, int, int]]:
    """For each of a seat's moves: `Evidence.fresh`, the table before it, and the move as masks.

    A history does not record draws, so they are worked out as if from an ordinary deal.
    """
    full, seats = view.rules.hand_size, len(view.hand_sizes)
    left = len(DECK) - seats * full - (not view.rules.draw_turned)
    unseen, known = [full] * seats, [0] * seats
    table, fresh = 0, 1.0
    for turn in view.history:
        mover, (cards, beaten) = turn.seat, play_of(turn.move)
        stayed = max(0, unseen[mover] - (cards & ~known[mover]).bit_count())
        known[mover] = known[mover] & ~cards | table & ~beaten
        drawn = min(left, max(0, full - stayed - known[mover].bit_count()))
        unseen[mover], left = stayed + drawn, left - drawn
        if mover == seat:
            yield fresh, table, cards, beaten
            fresh = drawn / (stayed + drawn) if stayed else 1.0
        table = 0 if table else cards


@cache
def _factors() -> dict[str, float]:
    return dict(json.loads(FACTORS_FILE.read_bytes()))
