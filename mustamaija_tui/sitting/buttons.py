"""Which of a scene's offers get a button. Keys and fingers need different ones."""

from collections.abc import Mapping

from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft, LeadDraft
from mustamaija_tui.sitting.scene import Buttons, Offer, Scene
from mustamaija_tui.text.language import _, ngettext

Offers = Mapping[str, Offer]

_AIDS_FOR_KEYS = ("redo", "hint", "solution", "skip", "undo", "restart")
_AIDS_FOR_TOUCH = ("undo", "hint")
_COURTESIES = ("go_home", "step_out", "praise")


def for_keys(scene: Scene) -> Buttons:
    """The buttons of the full-screen table. A command that cannot be used now gets no button.

    The first group makes a move or moves the game on. The second has aids such as Hint and Undo,
    and the third has the commands that concern the other people.
    """
    draft = scene.draft
    aids: tuple[str, ...] = _AIDS_FOR_KEYS
    moves: tuple[Offer, ...] = ()
    if draft:
        send = scene.offers["send"]._replace(main=bool(draft.cards) or draft.aiming)
        moves = (send, *_ready(scene.offers, ("suit", "cheapest", "decline")))
        shows_a_hint = bool(scene.advice and scene.advice.moves)
        if draft.cards and not shows_a_hint and scene.allows("judge"):
            # Once cards are picked, the coach's verdict on them takes the place of Hint.
            aids = tuple("judge" if name == "hint" else name for name in aids)
    elif scene.way_on:
        # Hurrying the computers is optional, so that button is not lit as the main one.
        is_main = scene.way_on.name != "hurry"
        moves = (scene.way_on._replace(main=is_main),)
    extras = {offer.name: offer for offer in scene.extras if offer != scene.way_on}
    return Buttons(moves, _ready(extras, aids), _ready(extras, _COURTESIES))


def for_touch(scene: Scene) -> Buttons:
    """The buttons of the page for phones.

    A button that cannot be used now is shown disabled, so that the others keep their places.
    """
    if not (scene.position and scene.position.seats):
        return Buttons()
    extras = {} if scene.result else {offer.name: offer for offer in scene.extras}
    aids = tuple(extras[name] for name in _AIDS_FOR_TOUCH if name in extras)
    return Buttons(_moves_for_touch(scene), aids)


def _ready(offers: Offers, names: tuple[str, ...]) -> tuple[Offer, ...]:
    """Those of the named offers that can be done now, in the order of the names."""
    return tuple(offers[name] for name in names if name in offers and offers[name].ready)


def _moves_for_touch(scene: Scene) -> tuple[Offer, ...]:
    """The page's bottom row of buttons. Out of turn, it is one disabled button."""
    if scene.question:
        yes = Offer(Action("yes"), _("Yes"), commits=True)
        no = Offer(Action("no"), _("No"), main=True, commits=True)
        return (yes, no)
    if scene.way_on:
        return (scene.way_on._replace(main=True),)
    if scene.result:
        return (scene.offers["again"]._replace(main=True),)
    if isinstance(scene.draft, LeadDraft):
        return _leading_by_touch(scene.draft, scene.offers)
    if isinstance(scene.draft, AnswerDraft):
        return _answering_by_touch(scene.draft, scene.offers)
    is_out = scene.position is not None and scene.position.you in scene.position.view.out
    label = _("You are out, and safe.") if is_out else _("Wait for your turn")
    return (Offer(Action("send"), label, scene.out_of_turn),)


def _leading_by_touch(draft: LeadDraft, offers: Offers) -> tuple[Offer, ...]:
    """The page's three buttons for a player who is leading: Clear, Whole suit or Pass, and Lead."""
    if draft.cards:
        label = ngettext("Lead {n} card", "Lead {n} cards", len(draft.cards))
        return (offers["clear"], offers["suit"], _sending(draft, label, main=True))
    why_not = _("Pick a card")
    # Clear keeps its place, so that a second tap on it never lands on Pass.
    clear = offers["clear"]._replace(hindrance=why_not)
    if "decline" in offers:
        # Pass carries the empty move, so the tap is refused if a card has been picked meanwhile.
        middle = offers["decline"]._replace(action=Action("send_surely", draft.move))
    else:
        middle = offers["suit"]._replace(hindrance=why_not)
    disabled_send = _sending(draft, why_not)._replace(hindrance=why_not)
    return (clear, middle, disabled_send)


def _answering_by_touch(draft: AnswerDraft, offers: Offers) -> tuple[Offer, ...]:
    """The page's buttons for a defender. The last one sends, and says what the answer will do."""
    if not draft.taken:
        label = _("Beat all")
    elif draft.pairs:
        label = _("Beat {beaten}, take {taken}", beaten=len(draft.pairs), taken=len(draft.taken))
    else:
        label = _("Take all")
    send = _sending(draft, label, main=bool(draft.pairs) or not draft.can_beat_any)
    if draft.cards or draft.aiming:
        return (offers["clear"], send)
    return (*_ready(offers, ("cheapest",)), send)


def _sending(draft: Draft, label: str, main: bool = False) -> Offer:
    """The button that sends the draft's move.

    Its action carries the move, so that a tap is refused if the draft has changed meanwhile.
    """
    return Offer(Action("send", draft.move), label, main=main, commits=True)
