"""Why a table turns a move or a request down. A host sends the code, and the guest words it."""

from typing import cast, get_args

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.errors import IllegalMove, MoveFault
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable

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
    "undo_unanswered": N_("The move stands: not everyone answered in time."),
}


def refusal_text(code: str, cards: Cards = ()) -> str:
    if code in _REFUSALS:
        return _(_REFUSALS[code])
    if code in get_args(MoveFault) and (code != "cannot_beat" or len(cards) == 2):
        return explain(IllegalMove(cast(MoveFault, code), cards[:13]))
    if code.endswith("_off"):
        return _("That cannot be done at this table.")
    return _("The host refused that ({code}).", code=printable(code, 40))


def refusal(code: str) -> Refusal:
    return Refusal(refusal_text(code), code)
