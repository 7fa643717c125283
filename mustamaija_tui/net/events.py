"""The engine's events as JSON, and the checks that a guest makes before believing them."""

import re
from collections.abc import Iterable
from typing import get_args

import msgspec

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import DECK, repeated
from mustamaija_tui.engine.rules import OPTIONS, Rules
from mustamaija_tui.engine.view import View, follow, rebuild
from mustamaija_tui.net.protocol import Json, read_card

_NAMES = {kind: re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower() for kind in get_args(ev.Event)}
_KINDS = {name: kind for kind, name in _NAMES.items()}


def events_to_json(events: Iterable[ev.Event]) -> tuple[Json, ...]:
    return tuple(
        {"event": _NAMES[type(event)], **msgspec.to_builtins(event, enc_hook=str)}
        for event in events
    )


def events_from_json(objects: Iterable[Json]) -> ev.Events:
    """Raises `ValueError`."""
    try:
        return tuple(
            msgspec.convert(fields, _KINDS[fields["event"]], dec_hook=read_card)
            for fields in objects
        )
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise ValueError(f"not an event: {error}") from error


def checked_rebuild(events: ev.Events, seat: int | None, seats: int) -> View:
    """Like `rebuild`, but raises `ValueError` for a story that no game could have."""
    match events:
        case (ev.Dealt() as dealt, ev.TurnBegan(), *_) if (
            len(dealt.hands) == len(dealt.hand_sizes) == seats
        ):
            check_rules(dealt.rules)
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


def check_rules(rules: Rules) -> None:
    if any(getattr(rules, option) not in values for option, values in OPTIONS.items()):
        raise ValueError("no such house rule")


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
