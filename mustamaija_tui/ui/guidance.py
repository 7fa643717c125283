"""What a move being built means, in words."""

from mustamaija_tui.engine.cards import without
from mustamaija_tui.table.drafts import AnswerDraft, Draft, LeadDraft
from mustamaija_tui.text.cards import card_list, card_sign, pair_list
from mustamaija_tui.text.language import _


def draft_guidance(draft: Draft, back_key: str) -> str:
    if isinstance(draft, LeadDraft):
        if draft.cards:
            return _("You will lead {cards}.", cards=card_list(draft.move.cards))
        return _("Pick one or more cards of one suit: press a letter, or click.")
    if draft.target:
        message = _("Pick the card that beats {card}. 0 or {key} goes back.")
        return message.format(card=card_sign(draft.target), key=back_key)
    if not draft.taken:
        return _("Every card is beaten: you take nothing.")
    if draft.pairs or len(draft.taken) > 6 or not any(map(draft.playable, draft.view.hand)):
        return _("You will take {cards}.", cards=card_list(sorted(draft.taken)))
    return _("Pick cards to beat with, or take {cards}.", cards=card_list(sorted(draft.taken)))


def edit_preview(before: Draft, after: Draft) -> str:
    """What a click is about to do."""
    if isinstance(before, AnswerDraft) and isinstance(after, AnswerDraft):
        if placed := tuple(pair for pair in after.pairs if pair not in before.pairs):
            return _("Beat {pairs}", pairs=pair_list(placed))
        if after.target:
            return _("Choose {card} to be beaten", card=card_sign(after.target))
    if picked := without(after.cards, before.cards):
        return _("Add {card} to the challenge", card=card_list(picked))
    if returned := without(before.cards, after.cards):
        return _("Put {card} back", card=card_list(returned))
    return ""
