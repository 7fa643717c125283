"""Building a move by taps, and keeping the half-built move in the browser."""

from contextlib import suppress

from mustamaija_tui.engine.cards import Card, beats, without
from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.notation import parse_card, parse_move
from mustamaija_tui.table.drafts import AnswerDraft, Draft, LeadDraft, draft_of
from mustamaija_tui.web.messages import KeptDraft, Tap


def edited(draft: Draft, tap: Tap, earlier: Draft | None) -> Draft:
    """`earlier` is the draft before the last tap, if that picked a card. Raises `IllegalMove`."""
    match tap.command, draft:
        case "pick", _ if (card := parse_card(tap.value)) in draft.view.hand:
            return _picked(draft, card)
        case "aim", AnswerDraft() if (led := parse_card(tap.value)) in draft.view.table:
            # Either order makes a pair: a card that was just picked moves to the led card.
            if isinstance(earlier, AnswerDraft) and not earlier.target:
                for card in without(draft.cards, earlier.cards):
                    if beats(card, led, draft.view.trump) and led in earlier.taken:
                        return earlier.pair(led, card)
            return draft.aim(led)
        case "suit", LeadDraft(cards=(first, *_others)):
            return draft.pick_suit(first.suit)
        case "cheapest", AnswerDraft():
            return draft.cheapest()
        case "clear", _:
            return draft.clear().clear()
    return draft


def _picked(draft: Draft, card: Card) -> Draft:
    """A card with nowhere else to go pushes another on to a led card that is still unbeaten."""
    after = draft.pick(card)
    if isinstance(draft, AnswerDraft) and isinstance(after, AnswerDraft) and not draft.target:
        for pushed in without(draft.cards, (*after.cards, card)):
            if after.playable(pushed) and after.obvious_target(pushed) in after.taken:
                return after.pick(pushed)
    return after


def to_keep(draft: Draft) -> KeptDraft:
    target = draft.target if isinstance(draft, AnswerDraft) else None
    cards = " ".join(map(str, (*draft.view.hand, "/", *draft.view.table)))
    return KeptDraft(cards, str(draft.move), str(target or ""))


def restored(draft: Draft, kept: KeptDraft) -> Draft:
    """The browser's copy is checked like any move, and dropped if it fails."""
    with suppress(IllegalMove, BadNotation):
        if kept.cards == to_keep(draft).cards:
            if (move := parse_move(kept.move)) != Lead():
                check_move(draft.view, move)
                draft = draft_of(draft.view, move)
            return edited(draft, Tap("aim", kept.target), None)
    return draft
