"""Network play in words. Hosts send codes, so that each guest reads their own language."""

import errno
import socket
import ssl
import sys

from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable

ASKING_FOR_SEAT = N_("The host is being asked to give you your seat back…")


_LAST_PRIVILEGED_PORT = 1023
_FAREWELLS = {
    "wrong_invitation": N_("The invitation is not right. Check it with the host."),
    "table_full": N_(
        "The table is full, but you can watch. If you had a seat, join by the name you had there. "
        "Between evenings the players can add a seat."
    ),
    "table_gone": N_("That table is no longer there. Ask the host for a new link."),
    "not_private": N_(
        "This page is not encrypted, so it is not served over the internet. Join from a "
        "terminal, or ask the host for a link that begins with https."
    ),
    "not_approved": N_("The host did not give you the seat."),
    "not_answered": N_("Nobody answered in time. You can ask again."),
    "seat_in_use": N_("That seat is being played on another device."),
    "went_home": N_("You have given up your seat. Good night!"),
    "seat_link_needed": N_("Ask the host for the link to your seat: it is in the table's log."),
    "too_many_spectators": N_("The table has no room for more spectators."),
    "too_many_browsers": N_("The table has no room for more browsers."),
    "replaced": N_("You have joined this table from somewhere else."),
    "removed": N_("The host has given your seat away."),
    "closed": N_(
        "The host has closed the table. If it is reopened, the same link works. "
        "For a new table, ask for a new link."
    ),
    "host_error": N_(
        "An unexpected error at the host ended your connection. Your seat is kept: join again."
    ),
    "flood": N_("The host ended the connection: too many messages came too fast."),
    "version": N_(
        "The host has another version of Mustamaija (protocol {theirs}; yours is {ours}). "
        "Update the older one."
    ),
}


def farewell(code: str, theirs: int = 0, ours: int = 0) -> str:
    """Why the host ended the connection. `theirs` and `ours` are protocol versions."""
    if code in _FAREWELLS:
        return _(_FAREWELLS[code], theirs=theirs, ours=ours)
    return _("The host ended the connection ({code}).", code=printable(code, 40))


def dismissal(code: str) -> Refusal:
    """The `Refusal` for a guest whose connection the host ended with this `code`."""
    return Refusal(farewell(code), code)


def lost_connection(for_long: bool = False) -> str:
    """What to tell a guest who is cut off. `for_long` means that retries have kept failing."""
    if for_long:
        return _("The host still does not answer. If it has a new table, ask for a new link.")
    return _("The connection is lost. Trying again…")


def connection_failure(error: Exception, machine: str) -> str:
    """Why a guest could not connect to this machine, and what to check."""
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
    """Why a table could not be opened at this address and port."""
    error_number = error.errno if isinstance(error, OSError) else None
    if error_number == errno.EADDRINUSE:
        return _("Port {port} is already in use. Choose another port.", port=port)
    if error_number == errno.EACCES and (sys.platform == "win32" or port > _LAST_PRIVILEGED_PORT):
        message = _("The system has reserved port {port}, as Hyper-V does. Choose another port.")
        return message.format(port=port)
    if error_number == errno.EACCES:
        return _("Port {port} is not allowed for you. Choose one above 1023.", port=port)
    if isinstance(error, OSError) and error_number in (errno.EMFILE, errno.EAFNOSUPPORT):
        return _("The table cannot be opened: {why}.", why=os_reason(error))
    return _('"{address}" is not an address of this machine.', address=printable(address, 60))
