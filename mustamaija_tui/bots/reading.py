"""Reading a hand from its player's moves: cards that stay in a hand are better than average."""

from collections.abc import Iterator

from mustamaija_tui.bots.knowledge import Knowledge
from mustamaija_tui.bots.masks import (
    MAIJA_MASK,
    SUIT_MASKS,
    cards_of,
    mask_of,
    play_of,
    suit_around,
)
from mustamaija_tui.engine.cards import DECK, SUITS, Cards
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View

# What a move does to the odds that a card was in the hand and stayed there. Fitted to the hidden
# hands of all the levels late in games for two.
AFTER_ANSWER = 0.66
AFTER_LEAD = 1.16
HOARDED = 1.2  # Trumps and Maija, on top of that.
PASSED_OVER = 0.14  # Cards below the lead in its suit, on top of both.
MOVES_READ = 50  # Of one seat. Without a limit, a long loop would overflow the odds.
RECENT_MOVES = 60


def with_hands_read(knowledge: Knowledge, view: View) -> Knowledge:
    """What the other players' moves suggest of their hidden cards and their way of playing."""
    hidden = cards_of(knowledge.hidden)
    holdings = list(knowledge.holdings)
    for seat, holding in enumerate(holdings):
        if seat != view.seat:
            kept = kept_count(view, seat)
            odds = kept_odds(view, seat, hidden) if kept else holding.odds
            percent = thumb_percent(view, seat)
            holdings[seat] = holding._replace(kept=kept, odds=odds, thumb_percent=percent)
    return knowledge._replace(holdings=tuple(holdings))


def kept_count(view: View, seat: int) -> int:
    """About how many of a seat's hidden cards were there before its last move."""
    hidden = view.hand_sizes[seat] - len(view.known[seat])
    last = _last_move(view, seat)
    if last is None:
        return 0
    drew = view.left_to_draw and view.hand_sizes[seat] == view.rules.hand_size
    return max(0, hidden - len(view.history[last].move.cards)) if drew else hidden


def kept_odds(view: View, seat: int, hidden: Cards) -> bytes:
    """A weight for each card of the deck. None that is hidden has zero: players surprise.

    The evidence adds up move by move: one who has drawn half the pile holds the best of it.
    """
    hoarded = MAIJA_MASK | (SUIT_MASKS[SUITS.index(view.trump)] if view.trump else 0)
    in_leads = [AFTER_LEAD * (HOARDED if hoarded >> card & 1 else 1) for card in hidden]
    odds = [1.0] * len(hidden)
    for move, fresh in list(_moves_of(view, seat))[-MOVES_READ:]:
        odds = [fresh + (1 - fresh) * each for each in odds]
        if isinstance(move, Answer):
            odds = [each * AFTER_ANSWER for each in odds]
        elif move.cards:
            below = _passed_over(mask_of(move.cards))
            odds = [
                each * factor * (PASSED_OVER if below >> card & 1 else 1)
                for card, each, factor in zip(hidden, odds, in_leads, strict=True)
            ]
    weights, most = bytearray(len(DECK)), max(odds, default=1)
    for card, each in zip(hidden, odds, strict=True):
        weights[card] = max(1, round(255 * each / most))
    return bytes(weights)


def thumb_percent(view: View, seat: int) -> int:
    """How likely the seat goes by rules of thumb. Such players beat cards and never pass."""
    if len(view.hand_sizes) == 2:
        return 50  # With two, good players take often too, and either guess alone does harm.
    moves = [turn.move for turn in view.history[-RECENT_MOVES:] if turn.seat == seat]
    beaten = sum(isinstance(move, Answer) and bool(move.pairs) for move in moves)
    long_leads = sum(isinstance(move, Lead) and len(move.cards) > 1 for move in moves)
    doubts = moves.count(Answer()) + 4 * moves.count(Lead())
    signs = 2 + 2 * beaten + long_leads
    return 100 * signs**2 // (signs**2 + (1 + doubts) ** 2)


def _moves_of(view: View, seat: int) -> Iterator[tuple[Move, float]]:
    """A seat's moves, each with the share of its hidden cards that were newly drawn before it.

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
        table = 0 if table else cards
        drawn = min(left, max(0, full - stayed - known[mover].bit_count()))
        unseen[mover], left = stayed + drawn, left - drawn
        if mover == seat:
            yield turn.move, fresh
            fresh = drawn / (stayed + drawn) if stayed else 1.0


def _passed_over(lead: int) -> int:
    top = 1 << (lead & ~MAIJA_MASK or lead).bit_length() - 1
    return suit_around(lead) & top - 1 & ~MAIJA_MASK


def _last_move(view: View, seat: int) -> int | None:
    history = view.history
    return next((i for i in reversed(range(len(history))) if history[i].seat == seat), None)
