"""`Refusal`, the error that is shown to the player, and the messages for what can be refused."""

import errno
from typing import cast, get_args

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.errors import BadNotation, BadStart, IllegalMove, MoveFault
from mustamaija_tui.text.cards import Namer, card_list, card_sign
from mustamaija_tui.text.language import N_, _, ngettext
from mustamaija_tui.text.safe import printable


class Refusal(Exception):
    """Something that a person asked for cannot be done. `str()` of it is ready to show.

    `code` and `move` (counted from 1) fill the error object that `--json` prints.
    """

    def __init__(self, message: str, code: str = "bad_input", move: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.move = move


_MOVE_FAULTS = {
    "wrong_phase": N_(
        "That move is out of place: on a lead, lead or pass; to answer, beat or take."
    ),
    "game_over": N_("The game is already over."),
    "not_in_hand": N_("Not in the hand: {cards}."),
    "not_on_table": N_("Not on the table: {cards}."),
    "card_repeated": N_("The same card is used twice: {cards}."),
    "mixed_suits": N_("A challenge is of one suit: {last} does not go with {first}."),
    "pass_not_allowed": N_("These rules do not allow passing: lead at least one card."),
    "maija_cannot_beat": N_("Maija cannot beat any card."),
    "maija_unbeatable": N_("Maija cannot be beaten: she has to be taken."),
    "too_low": N_("Too low: {last} does not beat {first}."),
    "wrong_suit": N_("Wrong suit: {first} falls only to its own suit or a trump, not to {last}."),
}
_START_FAULTS = {
    "seat_count": N_("A game has 2 to 6 seats."),
    "leader": N_("The leader is not one of the seats, which count from 0."),
    "empty_hand": N_("A hand is empty."),
    "card_repeated": N_("A card appears twice: {cards}."),
    "no_maija": N_("Maija (QS) is missing."),
    "spade_trump": N_("Spades cannot be trump."),
    "turned_suit": N_("Trump is not the suit of the turned card, {cards}."),
}
_NOTATION_FAULTS = {
    "not_a_move": N_(
        '"{text}" is not a move. Moves look like: lead 4C 9C, pass, beat 4C:5C, take.'
    ),
    "not_a_card": N_('Cannot read a card in "{text}". Cards look like: 4C, 10H, QS.'),
    "not_a_pair": N_('Cannot read the pairs in "{text}". A pair looks like 4C:5C, led card first.'),
    "not_a_suit": N_('"{text}" is not a suit. The suits are C, D, H and S.'),
    "ambiguous_suit": N_('In "{text}", R could be ruutu or risti. Write the suit out.'),
}


def explain(error: IllegalMove | BadStart | BadNotation, name: Namer = card_sign) -> str:
    """The engine's error as a sentence for the player."""
    if isinstance(error, BadNotation):
        return _(_NOTATION_FAULTS[error.code], text=printable(error.text, 60))
    cards = error.cards
    if isinstance(error, BadStart):
        return _(_START_FAULTS[error.code], cards=card_list(cards, name))
    if error.code == "too_many_cards":  # This error carries as many cards as may be led.
        return ngettext(
            "You may lead at most {n} card now.", "You may lead at most {n} cards now.", len(cards)
        )
    fault: str = error.code
    if fault == "cannot_beat":  # The cards are the led card and the one that failed to beat it.
        fault = "too_low" if cards[0].suit == cards[1].suit else "wrong_suit"
    first = name(cards[0]) if cards else ""
    last = name(cards[-1]) if cards else ""
    return _(_MOVE_FAULTS[fault], cards=card_list(cards, name), first=first, last=last)


def os_reason(error: OSError) -> str:
    """A few words on why a file operation failed, such as "the disk is full"."""
    reasons = {
        errno.ENOENT: _("no such file or folder"),
        errno.ENOSPC: _("the disk is full"),
        errno.EACCES: _("permission denied"),
        errno.EPERM: _("permission denied"),
        errno.EROFS: _("the folder is read-only"),
        errno.EISDIR: _("it is a folder"),
        errno.ENOTDIR: _("a file is in the way of the folder"),
        errno.EEXIST: _("a file is in the way of the folder"),
    }
    return reasons.get(error.errno or 0) or printable(error.strerror or str(error))


_MOST_CARDS_NAMED = 13  # A whole suit, which is the largest challenge.

# Why a table turns a move or a request down. A host sends the code, and the guest words it.
_REFUSALS = {
    "stale": N_("The game had moved on before your move arrived."),
    "out_of_turn": N_("It is another player's turn."),
    "no_seat": N_("Spectators only watch."),
    "not_started": N_("The game has not started yet."),
    "not_over": N_("The game is not over yet."),
    "too_long": N_("The game has reached its longest allowed length."),
    "undo_off": N_("Undo is off at this table."),
    "hint_off": N_("Hints are off at this table."),
    "nothing_to_undo": N_("Nothing to undo: you have not made a move yet."),
    "nothing_to_redo": N_("Nothing to redo."),
    "redo_off": N_("There is no redo between machines: make the move again."),
    "rated_game": N_("This is a rated game: it has no hints or undo until it ends."),
    "nobody_to_hurry": N_("No computer player is thinking."),
    "undo_later": N_("Undo cannot be asked for now: someone is away or has just asked."),
    "undo_declined": N_("The others did not agree to the undo."),
    "undo_overtaken": N_("The move stands: someone played on or left before all had answered."),
    "resign_later": N_("You cannot resign now: someone has just asked, or the computer plays."),
    "resign_declined": N_("The game goes on: not everyone agreed to end it."),
    "resign_overtaken": N_("The resignation is no longer being asked about."),
    "resign_unanswered": N_("The game goes on: not everyone answered in time."),
    "claim_ended": N_("The seat was not given."),
    "add_seat_off": N_("A seat can be added between evenings, up to six."),
    "remove_seat_off": N_("A computer's seat can be removed between evenings, down to two."),
    "undo_unanswered": N_("The move stands: not everyone answered in time."),
}


def refusal_text(code: str, cards: Cards = ()) -> str:
    """The sentence for a table's refusal `code`.

    The code and the cards may come from a remote host, so an unknown code or a wrong number of
    cards must not raise an error.
    """
    if code in _REFUSALS:
        return _(_REFUSALS[code])
    lacks_its_pair = code == "cannot_beat" and len(cards) != 2
    if code in get_args(MoveFault) and not lacks_its_pair:
        return explain(IllegalMove(cast(MoveFault, code), cards[:_MOST_CARDS_NAMED]))
    if code.endswith("_off"):  # Such codes name a feature that the table has turned off.
        return _("That cannot be done at this table.")
    return _("The host refused that ({code}).", code=printable(code, 40))


def refusal(code: str) -> Refusal:
    """The `Refusal` for a table's refusal `code`."""
    return Refusal(refusal_text(code), code)
