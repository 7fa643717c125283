"""Network play in words. Hosts send codes, so that each guest reads their own language."""

import errno
import socket
import ssl
from typing import cast, get_args

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.errors import IllegalMove, MoveFault
from mustamaija_tui.text.errors import explain, os_reason
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable

# The first release shows a code that it does not know, so this one reads as the cause.
UNKNOWN_RULE = "update_needed_for_rule_"

_REFUSALS = {
    "stale": N_("The game had moved on before your move arrived."),
    "out_of_turn": N_("It is another player's turn."),
    "no_seat": N_("Spectators only watch."),
    "not_started": N_("The game has not started yet."),
    "not_over": N_("The game is not over yet."),
    "too_long": N_("The game has reached its longest allowed length."),
    "undo_off": N_("Undo is off at this table."),
    "hints_off": N_("Hints are off at this table."),
    "nothing_to_undo": N_("Nothing to undo: you have not made a move yet."),
    "undo_later": N_("Undo cannot be asked for now: someone is away or has just asked."),
    "undo_declined": N_("The others did not agree to the undo."),
}
_FAREWELLS = {
    "wrong_invitation": N_("The invitation is not right. Check it with the host."),
    "too_many_tries": N_("Too many wrong invitations came from your address. Wait a moment."),
    "table_full": N_(
        "The table is full, but you can watch. If you had a seat, join by the name you had there."
    ),
    "table_gone": N_("That table is no longer there. Ask the host for a new link."),
    "not_approved": N_("The host did not give you the seat."),
    "seat_link_needed": N_("Ask the host for the link to your seat: it is in the table's log."),
    "too_many_spectators": N_("The table has no room for more spectators."),
    "too_many_browsers": N_("The table has no room for more browsers."),
    "replaced": N_("You have joined this table from somewhere else."),
    "removed": N_("The host has given your seat away."),
    "seat_given": N_("The computer is playing for you. You can take your seat back."),
    "closed": N_(
        "The host has closed the table. If it is reopened, the same link works. "
        "For a new table, ask for a new link."
    ),
    "flood": N_("The host ended the connection: too many messages came too fast."),
    "version": N_(
        "The host has another version of Mustamaija (protocol {theirs}; yours is {ours}). "
        "Update the older one."
    ),
}


def refusal_text(code: str, cards: Cards = ()) -> str:
    if code in _REFUSALS:
        return _(_REFUSALS[code])
    if code in get_args(MoveFault) and (code != "cannot_beat" or len(cards) == 2):
        return explain(IllegalMove(cast(MoveFault, code), cards[:13]))
    return _("The host refused that ({code}).", code=printable(code, 40))


def farewell(code: str, theirs: int = 0, ours: int = 0) -> str:
    if code in _FAREWELLS:
        return _(_FAREWELLS[code], theirs=theirs, ours=ours)
    if code.startswith(UNKNOWN_RULE):
        rule = printable(code.removeprefix(UNKNOWN_RULE), 40)
        return _("This table has a house rule, {rule}, that needs a newer Mustamaija.", rule=rule)
    return _("The host ended the connection ({code}).", code=printable(code, 40))


def lost_connection(for_long: bool = False) -> str:
    if for_long:
        return _("The host still does not answer. If it has a new table, ask for a new link.")
    return _("The connection is lost. Trying again…")


def connection_failure(error: Exception, machine: str) -> str:
    if isinstance(error, socket.gaierror):
        message = _("No machine has the name in {machine}. Check the address.")
    elif isinstance(error, ssl.SSLCertVerificationError):
        message = _("The certificate of {machine} cannot be trusted.")
    elif isinstance(error, ssl.SSLError):
        message = _("{machine} does not offer an encrypted connection.")
    elif isinstance(error, ConnectionError):
        message = _("No table is open at {machine}. Check the address with the host.")
    elif isinstance(error, OSError):
        message = _(
            "{machine} does not answer. Check the address, that you are on the same network, "
            "and the host's firewall."
        )
    else:
        message = _("Something answers at {machine}, but not as a Mustamaija table.")
    return message.format(machine=printable(machine, 80))


def listening_failure(error: Exception, address: str, port: int) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return _("Port {port} is already in use. Choose another port.", port=port)
    if number == errno.EACCES:
        return _("Port {port} is not allowed for you. Choose one above 1023.", port=port)
    if isinstance(error, OSError) and number in (errno.EMFILE, errno.EAFNOSUPPORT):
        return _("The table cannot be opened: {why}.", why=os_reason(error))
    return _('"{address}" is not an address of this machine.', address=printable(address, 60))
