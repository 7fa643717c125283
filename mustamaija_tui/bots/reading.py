"""Reading a hand from its player's moves: cards that stay in a hand are better than average."""

from functools import cache

from mustamaija_tui.engine.cards import DECK, MAIJA, Cards, Suit, without
from mustamaija_tui.engine.moves import Answer, Lead
from mustamaija_tui.engine.view import View

# How likely a hidden card is to be among those that a player kept, by rank from the two up.
PLAIN_ODDS = (12, 12, 13, 14, 16, 18, 20, 23, 27, 32, 38, 46, 56)
TRUMP_ODDS = (50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100, 105, 110)
MAIJA_ODDS = 25
UNLIKELY = 6  # How many times less likely a card is that the last move would have used.
RECENT_MOVES = 60


def kept_count(view: View, seat: int) -> int:
    """About how many of a seat's hidden cards were there before its last move."""
    hidden = view.hand_sizes[seat] - len(view.known[seat])
    last = _last_move(view, seat)
    if last is None:
        return 0
    drew = view.left_to_draw and view.hand_sizes[seat] == view.rules.hand_size
    return max(0, hidden - len(view.history[last].move.cards)) if drew else hidden


def kept_odds(view: View, seat: int) -> bytes:
    """A weight for each card of the deck. None is zero: players do not always make sense."""
    odds = bytearray(_odds_by_worth(view.trump))
    for card in _passed_over(view, seat):
        odds[card] = max(1, odds[card] // UNLIKELY)
    return bytes(odds)


def habit_percent(view: View, seat: int) -> int:
    """How likely the seat goes by rules of thumb. Such players beat cards and never pass."""
    if len(view.hand_sizes) == 2:
        return 0  # Underrating a lone opponent costs more than overrating one.
    moves = [turn.move for turn in view.history[-RECENT_MOVES:] if turn.seat == seat]
    beaten = sum(isinstance(move, Answer) and bool(move.pairs) for move in moves)
    long_leads = sum(isinstance(move, Lead) and len(move.cards) > 1 for move in moves)
    doubts = moves.count(Answer()) + 4 * moves.count(Lead())
    signs = 2 + 2 * beaten + long_leads
    return 100 * signs**2 // (signs**2 + (1 + doubts) ** 2)


def _passed_over(view: View, seat: int) -> Cards:
    """The cards that the seat's last move would probably have used, had it held them."""
    last = _last_move(view, seat)
    assert last is not None
    match view.history[last].move:
        case Lead(cards) if cards:
            top = max(without(cards, [MAIJA]), default=MAIJA)
            return DECK[top - top.rank + 2 : top]
        case Answer() as answer if last:
            left = without(view.history[last - 1].move.cards, [*answer.beaten, MAIJA])
            if left:
                low = min(left)
                return without(DECK[low + 1 : low - low.rank + 15], [MAIJA])
    return ()


def _last_move(view: View, seat: int) -> int | None:
    history = view.history
    return next((i for i in reversed(range(len(history))) if history[i].seat == seat), None)


@cache
def _odds_by_worth(trump: Suit | None) -> bytes:
    return bytes(
        MAIJA_ODDS
        if card == MAIJA
        else (TRUMP_ODDS if card.suit == trump else PLAIN_ODDS)[card.rank - 2]
        for card in DECK
    )
