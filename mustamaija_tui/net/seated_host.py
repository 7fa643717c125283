"""The person who hosts with a screen. They are a guest at their own table, like everyone else."""

from mustamaija_tui.net.guest import Guest
from mustamaija_tui.net.server import Server
from mustamaija_tui.storage.tickets import Ticket


async def open_and_sit(server: Server) -> Guest:
    """Raises `Refusal`. At a table that was opened with no screen, the host only watches."""
    await server.open()
    token = server.hosted.own_token
    guest = Guest(Ticket(str(server.own_address), watch=not server.host.knows(token), token=token))
    try:
        await guest.join()
    except BaseException:
        await server.close()
        raise
    return guest
