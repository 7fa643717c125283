"""What to do with a half-built move, in words that every front end shares."""

from mustamaija_tui.engine.cards import without
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft, LeadDraft
from mustamaija_tui.text.cards import card_list, card_sign, pair_list
from mustamaija_tui.text.language import _, ngettext

_MOST_LISTED = 6
_MOST_LISTED_WITH_LOOSE_CARD = 3  # More would make that sentence too long for a phone.


def draft_guidance(draft: Draft, back_key: str | None = None) -> str:
    """A sentence that tells the player what their draft will do, or what to pick next.

    `back_key` is the key that cancels a pick. If it is None, as on a phone, no key is mentioned.
    """
    if isinstance(draft, LeadDraft):
        if draft.cards:
            return _("You will lead {cards}.", cards=card_list(draft.move.cards))
        if back_key is None:
            return _("Pick one or more cards of one suit.")
        return _("Pick one or more cards of one suit: press a letter, or click.")
    if draft.target:
        if back_key is None:
            return _("Pick the card that beats {card}.", card=card_sign(draft.target))
        message = _("Pick the card that beats {card}. 0 or {key} goes back.")
        return message.format(card=card_sign(draft.target), key=back_key)
    if not draft.taken:
        return _("Every card is beaten: you take nothing.")
    if draft.loose and len(draft.beaten_by(draft.loose)) > 1:
        # The card just picked could beat another led card too, so tell how to move it.
        message = _("You will take {cards}. Pick a led card to move {card} there.")
        if len(draft.taken) <= _MOST_LISTED_WITH_LOOSE_CARD:
            return message.format(cards=card_list(sorted(draft.taken)), card=card_sign(draft.loose))
    if draft.pairs or len(draft.taken) > _MOST_LISTED or not draft.can_beat_any:
        return _("You will take {cards}.", cards=card_list(sorted(draft.taken)))
    return _("Pick cards to beat with, or take {cards}.", cards=card_list(sorted(draft.taken)))


def sending_question(draft: Draft) -> str:
    """The question to ask before this draft is sent, or an empty string to send it at once.

    Only an empty draft is asked about, since sending it passes or takes every card.
    """
    if draft.cards:
        return ""
    if isinstance(draft, LeadDraft):
        return _("Pass, and let the next player lead?") if draft.view.rules.passing else ""
    if not draft.can_beat_any:
        return ""
    return ngettext(
        "Take the card, though you could beat it?",
        "Take all {n} cards without beating any?",
        len(draft.taken),
    )


def edit_preview(before: Draft, after: Draft) -> str:
    """A few words for what a click would do, given the drafts before and after that click."""
    if isinstance(before, AnswerDraft) and isinstance(after, AnswerDraft):
        if placed := tuple(pair for pair in after.pairs if pair not in before.pairs):
            return _("Beat {pairs}", pairs=pair_list(placed))
        if before.loose and after.pairs == before.pairs:
            return _("Leave {card} where it is", card=card_sign(before.loose))
        if after.target:
            return _("Choose {card} to be beaten", card=card_sign(after.target))
    if picked := without(after.cards, before.cards):
        return _("Add {card} to the challenge", card=card_list(picked))
    if returned := without(before.cards, after.cards):
        return _("Put {card} back", card=card_list(returned))
    return ""
