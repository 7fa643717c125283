"""A suggested move, with a reason that is true of it."""

from dataclasses import dataclass

from mustamaija_tui.bots import levels
from mustamaija_tui.bots.core import core_for
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.masks import play_of
from mustamaija_tui.bots.master import master
from mustamaija_tui.engine.cards import MAIJA, Cards, without
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_list, card_sign
from mustamaija_tui.text.language import _, ngettext

HIGHEST_LOW_RANK = 9


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: str


def hint(view: View, level: str = "master", seed: int = 0, name: Namer = card_sign) -> Hint:
    """The view must be that of the player to move."""
    move = levels.level(level)(view, levels.move_rng(seed, view))
    return Hint(move, reason_for(view, move, name))


def reason_for(view: View, move: Move, name: Namer = card_sign) -> str:
    """The weightiest fact about a legal move."""
    if is_open_ending(view) and core_for(view).solve(master.effort.solver_work, play_of(move)).won:
        return _("wins by force")
    taken = without(view.table, move.beaten) if isinstance(move, Answer) else ()
    if not (view.left_to_draw or taken or without(view.hand, move.cards)):
        return _("takes you out of the game")
    if isinstance(move, Lead):
        return _lead_reason(view, move.cards)
    return _taking_reason(view, move, taken, name) if taken else _beating_reason(view, move)


def _lead_reason(view: View, cards: Cards) -> str:
    if not cards:
        return _("keeps your hand as it is")
    if MAIJA in cards:
        return _("hands Maija on, as nothing beats her")
    kept = without(view.hand, cards)
    if not view.left_to_draw and len({card.suit for card in kept}) == 1:
        return _("leaves you only one suit to get rid of")
    if not _trumps(view, cards) and max(cards).rank <= HIGHEST_LOW_RANK:
        return ngettext("sheds a low card", "sheds low cards", len(cards))
    if not _trumps(view, cards) and (trumps := _trumps(view, kept)):
        return _keeps_trumps(trumps)
    if view.left_to_draw and len(kept) < view.rules.hand_size:
        return _("makes room to draw")
    if all(card.suit != cards[0].suit for card in kept):
        return _("gets rid of a whole suit")
    return _("shortens your hand")


def _beating_reason(view: View, answer: Answer) -> str:
    if view.left_to_draw and _trumps(view, view.hand) and not _trumps(view, answer.cards):
        return _("wins the lead without spending a trump")
    return _("beats everything and wins the lead")


def _taking_reason(view: View, answer: Answer, taken: Cards, name: Namer) -> str:
    most = cheapest_defence(view.table, view.hand, view.trump)
    if view.table == (MAIJA,):
        return _("nothing beats Maija")
    if not most.pairs:
        return _("you have nothing to beat with")
    if len(answer.pairs) == len(most.pairs):
        return _("beats as many cards as you can")
    if trumps := _trumps(view, taken):
        return ngettext("gains you a trump", "gains you trumps", len(trumps))
    if _trumps(view, most.cards) and not _trumps(view, answer.cards):
        return _keeps_trumps(_trumps(view, view.hand))
    if (
        view.left_to_draw
        and not answer.pairs
        and taken[0].suit in {card.suit for card in view.hand}
    ):
        return _("lengthens a suit that you can later lead all at once")
    return _("saves {cards} for later", cards=card_list(without(most.cards, answer.cards), name))


def _keeps_trumps(trumps: Cards) -> str:
    return ngettext("keeps your only trump", "keeps your trumps", len(trumps))


def _trumps(view: View, cards: Cards) -> Cards:
    return tuple(card for card in cards if card.suit == view.trump)
