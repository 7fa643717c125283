"""What a guest makes sure of before it believes the host's events."""

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import DECK, repeated
from mustamaija_tui.engine.view import View, follow, rebuild


def checked_rebuild(events: ev.Events, seat: int | None, seats: int) -> View:
    """Like `rebuild`, but raises `ValueError` for a story that no game could have."""
    match events:
        case (ev.Dealt() as dealt, ev.TurnBegan(), *_) if (
            len(dealt.hands) == len(dealt.hand_sizes) == seats
        ):
            return checked_follow(rebuild([dealt], seat), events[1:])
    raise ValueError("a story starts with the deal and the first turn")


def checked_follow(view: View, events: ev.Events) -> View:
    for event in events:
        if isinstance(event, ev.Dealt) or view.phase == "over":
            raise ValueError("an event is out of place")
        seat = event.loser if isinstance(event, ev.Ended) else getattr(event, "seat", 0)
        if seat not in range(len(view.hand_sizes)):
            raise ValueError("no such seat")
        view = follow(view, event)
        _check_cards(view)
    if (view.phase == "over") != (view.loser is not None):
        raise ValueError("only a loser ends a game")
    if view.phase == "answer" and not view.table:
        raise ValueError("there is no challenge to answer")
    return view


def _check_cards(view: View) -> None:
    turned = view.turned is not None or view.trump is None
    piles = (*view.hand_sizes, view.stock_size, len(view.table), len(view.discarded), turned)
    if min(piles) < 0 or sum(piles) != len(DECK) or len(view.table) > len(DECK) // 4:
        raise ValueError("the cards do not add up")
    if view.seat is not None and len(view.hand) != view.hand_sizes[view.seat]:
        raise ValueError("the hand is not of its size")
    if repeated((*view.hand, *view.table, *view.discarded)):
        raise ValueError("a card is in two places")
    if len(set(view.out)) != len(view.out) or len(view.out) == len(view.hand_sizes):
        raise ValueError("too many players are out")
