"""Joining a table from this machine, with a ticket that outlives the program."""

from collections.abc import Callable

from mustamaija_tui.net.address import parse_address, seat_token
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.names import clean_name
from mustamaija_tui.storage.tickets import Ticket, held_ticket, new_ticket
from mustamaija_tui.text.errors import Refusal


async def join_table(
    text: str,
    name: str | None = None,
    watch: bool = False,
    usual_name: str = "",
    waiting: Callable[[str], None] = lambda _words: None,
) -> RemoteClient:
    """Raises `Refusal`. Whoever has sat at the table before gets the same seat back."""
    address = parse_address(text)
    name = None if name is None else clean_name(name)
    token = seat_token(text)
    old = None if watch else held_ticket(address.invitation, name, token)
    file = old or new_ticket(Ticket("", name or clean_name(usual_name), watch))
    ticket = file.ticket
    ticket.address = str(address)
    ticket.name, ticket.token = name or ticket.name, token or ticket.token
    file.save()  # Before the host knows the token, so that no moment's crash strands the seat.
    guest = RemoteClient(ticket, file)
    try:
        await guest.join(waiting)
    except Refusal as refusal:
        if not old and refusal.code != "unanswered":  # Then the host may have given a seat.
            file.delete()
        raise
    return guest
