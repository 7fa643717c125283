"""The hand, the table and the move being built, in sentences that are easy to listen to."""

from collections.abc import Sequence
from itertools import groupby

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.record import Match, Record
from mustamaija_tui.table.drafts import LETTERS, AnswerDraft, Draft
from mustamaija_tui.text.cards import card_list, card_words, pair_list, suit_name
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.results import finishing_order, match_verdict, score_line
from mustamaija_tui.text.rules import rules_name

_MOVES = (ev.Challenged, ev.Passed, ev.Answered)


def welcome(record: Record, names: Sequence[str]) -> str:
    message = _("Mustamaija. Players: {names}. Rules: {rules}.")
    return message.format(names=", ".join(names), rules=rules_name(record.game.rules))


def hand(view: View) -> list[str]:
    """A line for each suit, so that a listener can skip from one to the next."""
    if not view.hand:
        return [_("You have no cards.")]
    lines = [ngettext("You have {n} card:", "You have {n} cards:", len(view.hand))]
    lettered = zip(LETTERS, view.hand, strict=False)
    for suit, cards in groupby(lettered, lambda item: item[1].suit):
        line = ", ".join(f"{_spoken(letter)}: {card_words(card)}" for letter, card in cards)
        lines.append(_("Trumps, {cards}.", cards=line) if suit == view.trump else f"{line}.")
    return lines


def challenge(view: View) -> list[str]:
    cards = ", ".join(f"{number}: {card_words(card)}" for number, card in enumerate(view.table, 1))
    return [_("To beat, {cards}.", cards=cards)] if cards else []


def counts(view: View, names: Sequence[str]) -> str:
    """What changes from turn to turn, in one line."""
    left = view.left_to_draw
    pile = ngettext("{n} card to draw.", "{n} cards to draw.", left)
    others = [
        ngettext("{name} has {n} card.", "{name} has {n} cards.", size, name=names[seat])
        for seat, size in enumerate(view.hand_sizes)
        if size and seat != view.seat
    ]
    return " ".join([pile if left else _("Nothing left to draw."), *others])


def table(view: View, names: Sequence[str]) -> list[str]:
    out = [_("{name} is out.", name=names[seat]) for seat in view.out]
    return [trump(view), " ".join([counts(view, names), *out]), *challenge(view)]


def draft(draft: Draft) -> str:
    """What would be sent now, and how to go on."""
    if not isinstance(draft, AnswerDraft):
        if not draft.cards:
            return _("Nothing is picked.")
        return _("Picked: {cards}. 0 sends.", cards=card_list(draft.move.cards, card_words))
    if draft.target:
        able = [
            f"{_spoken(letter)}: {card_words(card)}"
            for letter, card in zip(LETTERS, draft.view.hand, strict=False)
            if draft.playable(card)
        ]
        if not able:
            return _("No card of yours beats {led}. 0 goes back.", led=card_words(draft.target))
        message = _("To beat {led} you have {cards}. 0 goes back.")
        return message.format(led=card_words(draft.target), cards=", ".join(able))
    pairs, taken = pair_list(draft.move.pairs, card_words), card_list(draft.taken, card_words)
    return " ".join(
        [
            *([_("You would beat {pairs}.", pairs=pairs)] if pairs else []),
            _("You would take {cards}.", cards=taken) if taken else _("Nothing is left to take."),
            _("0 sends."),
        ]
    )


def latest_moves(events: ev.Events, count: int) -> ev.Events:
    starts = [index for index, event in enumerate(events) if isinstance(event, _MOVES)]
    return events[starts[-count:][0] :] if starts and count else ()


def moves_missed(view: View) -> int:
    """How many moves the others have made since this seat's last, up to a round of bouts."""
    others = (count for count, turn in enumerate(reversed(view.history)) if turn.seat == view.seat)
    return min(next(others, len(view.history)), 2 * len(view.hand_sizes))


def score(match: Match, names: Sequence[str]) -> list[str]:
    verdict = [match_verdict(names, match.losses)] if match.decided else []
    return [score_line(names, match.losses, match.target), *verdict]


def game_over(record: Record, names: Sequence[str]) -> list[str]:
    order = finishing_order(record.game.view(None), names)
    deal = [] if record.deal is None else [_("This was deal number {n}.", n=record.deal)]
    return [_("Game over. The finishing order:"), *order, *score(record.score, names), *deal]


def trump(view: View) -> str:
    if view.trump is None:
        return _("Trump stays hidden until the first challenge.")
    suit = _("Trump is {suit}.", suit=suit_name(view.trump))
    if view.turned is None:
        return suit
    return f"{suit} " + _("The turned card is {card}.", card=card_words(view.turned))


def _spoken(letter: str) -> str:
    """Speech does not tell a from A."""
    return _("capital {letter}", letter=letter) if letter.isupper() else letter
