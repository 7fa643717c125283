"""Tables and tickets that were saved before protocol 3, when the host had no key of its own.

Such a table gets a key and a new invitation. A guest's old ticket has the old invitation, so the
guest cannot tell which table it is for. The guest therefore offers a proof of each old ticket, and
the host recognises the proof of a token that it knows. No other host learns the token.
"""

import hmac
from hashlib import sha256
from typing import NamedTuple

from mustamaija_tui.net.invitation import (
    ALPHABET,
    PAGE_CODE_LENGTH,
    grouped,
    pin_in,
    read_page_code,
)
from mustamaija_tui.storage.tickets import seat_tickets_of


class OldTicket(NamedTuple):
    """An old ticket, as the host knows it once it has recognised the proof."""

    token: str
    kept: int  # The number of the table's latest game that is in the guest's History.


def old_page_code(old_invitation: str) -> str:
    """The page code that an old table had. Browsers have stored their seats under this code."""
    digest = sha256(f"mustamaija page {old_invitation}".encode()).digest()
    return grouped("".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:PAGE_CODE_LENGTH]))


def old_ticket_proofs(name: str, invitation: str) -> dict[str, int]:
    """Proofs of the old tickets of the person called `name`, for the host of the `invitation`.

    Each proof maps to the number of the latest game that the guest has saved from that ticket's
    table. That number keeps a game from being saved twice.
    """
    proofs = {}
    for ticket in seat_tickets_of(name):
        code = ticket.address.rpartition("/")[2]
        if read_page_code(code):  # An old ticket's invitation has the form of a page code.
            proofs[token_proof(ticket.token, invitation)] = ticket.kept
    return proofs


def token_proof(token: str, invitation: str) -> str:
    """An HMAC that shows one host, and no other, that the sender has the token."""
    return hmac.new(token.encode(), pin_in(invitation).encode(), sha256).hexdigest()
