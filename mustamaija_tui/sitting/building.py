"""The commands that build a move and send it. Keys, clicks, taps and typed lines all end here."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mustamaija_tui.engine.cards import Card, Suit
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.sitting.command import Action, Command, Rest
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft, LeadDraft
from mustamaija_tui.sitting.guidance import sending_question
from mustamaija_tui.sitting.news import Drafted
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.questions import Question
from mustamaija_tui.text.cards import suit_name
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, NP_, _

# Edits. Each is a function from a draft to a new one.


def _pick(draft: Draft, card: Card) -> Draft:
    if card not in draft.view.hand:
        raise IllegalMove("not_in_hand", (card,))
    return draft.pick(card)


def _aim(draft: Draft, led: Card) -> Draft:
    """Pick a led card on the table, as the one that is to be beaten."""
    if not isinstance(draft, AnswerDraft) or led not in draft.view.table:
        raise IllegalMove("not_on_table", (led,))
    return draft.aim(led)


def _drop(draft: Draft, cards: tuple[Card, Card | None]) -> Draft:
    """The draft after a card has been dragged from the hand and dropped on the table.

    `cards` is a pair: the dragged card, and the led card that it was dropped on. The second is None
    if the card was dropped on an empty part of the table.
    """
    card, led = cards
    if led and isinstance(draft, AnswerDraft):
        return draft.pair(led, card)
    if card not in draft.cards:
        draft = _pick(draft, card)
    return draft.settle() if isinstance(draft, AnswerDraft) else draft


def _pick_suit(draft: Draft, suit: Suit) -> Draft:
    if not isinstance(draft, LeadDraft):
        raise Refusal(_("A whole suit can be picked only for a challenge."))
    if all(card.suit != suit for card in draft.view.hand):
        raise Refusal(_("You have no cards of that suit: {suit}.", suit=suit_name(suit)))
    return draft.pick_suit(suit)


def _complete_suit(draft: Draft, pointed: Card | None = None) -> Draft:
    """Pick the whole suit of the picked cards, or else that of the card under the cursor."""
    card = draft.cards[0] if draft.cards else pointed
    return _pick_suit(draft, card.suit) if card else draft


def _cheapest(draft: Draft) -> Draft:
    assert isinstance(draft, AnswerDraft)
    return draft.cheapest()


_EDITS: dict[str, Callable[..., Draft]] = {
    "pick": _pick,
    "aim": _aim,
    "drop": _drop,
    "pick_suit": _pick_suit,
    "suit": _complete_suit,
    "cheapest": _cheapest,
    "take_back": lambda draft: draft.take_back(),
    "back_out": lambda draft: draft.back_out(),
    "clear": lambda draft: draft.clear(),
}


def edited(draft: Draft, action: Action) -> Draft:
    """The draft after the edit that `action` names. Raises `IllegalMove` and `Refusal`."""
    edit = _EDITS[action.command]
    return edit(draft) if action.subject is None else edit(draft, action.subject)


# Effects.


def _edit(name: str, place: Place, subject: object = None) -> None:
    """Make the named edit to the place's draft."""
    assert place.draft
    place.edit(edited(place.draft, Action(name, subject)))
    place.tell(Drafted())


def _play(place: Place, move: Move) -> Rest:
    check_move(place.view, move)
    return place.make(move)


def _decline(place: Place) -> Rest:
    """Take the whole challenge, or pass the lead."""
    return _play(place, Answer() if place.view.table else Lead())


def _send(place: Place, shown: Move | None = None, sure: bool = False) -> Rest:
    """Send the move in the draft to the table.

    If the draft is empty, so that it would pass or take cards that could be beaten, the player is
    first asked to confirm. That is skipped if `sure` is true, or if the move is the coach's hint.

    `shown` is the move that the tapped button on the web page described. If the draft has changed
    since then, nothing is sent. For keys and typed lines, `shown` is None.
    """
    draft = place.draft
    assert draft
    if shown is None and draft.aiming:
        # While a led card is picked and waits for its beater, the Send key means "Back".
        _edit("back_out", place)
        return None
    if shown is not None and shown != draft.move:
        raise Refusal(_("Your picks had just changed, so nothing was sent."))
    hint = place.counsel.hint
    follows_hint = hint is not None and hint.move == draft.move
    if sure or follows_hint or not sending_question(draft):
        return _play(place, draft.move)
    place.ask(Question(partial(sending_question, draft), partial(_play, place, draft.move)))
    return None


# When they are on offer, and what they are called.


def _why_no_cheapest(place: Place) -> str:
    """Why the cheapest defence cannot be picked now. Empty if it can."""
    draft = place.draft
    if not draft:
        return place.out_of_turn()
    if not isinstance(draft, AnswerDraft):
        return _("There is no challenge to answer: it is your lead.")
    return "" if draft.can_beat_any else _("You cannot beat any of these cards.")


def _may_decline(place: Place) -> bool:
    """Whether the player may now take the whole challenge, or pass the lead."""
    return bool(place.draft and place.draft.may_decline)


def _on_own_turn(label: str, effect: Callable[..., Rest], **more: Any) -> Command:
    """A command that is offered only on the player's turn. `more` sets other `Command` fields."""
    command = Command(
        label, effect, hindrance=Place.out_of_turn, belongs=lambda place: place.draft is not None
    )
    return command._replace(**more)


def _editing(name: str, label: str = "", **more: Any) -> Command:
    """The command that applies the edit called `name` in `_EDITS` to the player's draft."""
    return _on_own_turn(label, partial(_edit, name), **more)


# These have a label, and may get a button or a word in plain mode.
LISTED_BUILDING = {
    "send": _on_own_turn(
        N_("Send"),
        _send,
        relabel=lambda place: _("Back") if place.draft.aiming else "",
        commits=True,
    ),
    "decline": _on_own_turn(
        N_("Pass"),
        _decline,
        belongs=_may_decline,
        relabel=lambda place: _("Take all") if place.view.table else "",
        commits=True,
    ),
    "take_back": _editing(
        "take_back",
        N_("Put back"),
        words=NP_("typed", "back"),
        about=N_("takes back the last pick."),
    ),
    "clear": _editing(
        "clear", N_("Clear"), words=NP_("typed", "clear"), about=N_("takes back every pick.")
    ),
    "suit": _editing(
        "suit", N_("Whole suit"), belongs=lambda place: isinstance(place.draft, LeadDraft)
    ),
    "cheapest": _editing(
        "cheapest",
        N_("Cheapest defence"),
        hindrance=_why_no_cheapest,
        belongs=lambda place: isinstance(place.draft, AnswerDraft),
        words=NP_("typed", "cheapest"),
        about=N_("picks the cheapest defence."),
    ),
}
BUILDING = LISTED_BUILDING | {
    "pick": _editing("pick"),
    "aim": _editing("aim"),
    "drop": _editing("drop"),
    "pick_suit": _editing("pick_suit"),
    "back_out": _editing("back_out"),
    "send_surely": _on_own_turn("", partial(_send, sure=True), commits=True),
    "play": _on_own_turn("", _play, commits=True),
}
