"""The person who hosts with a screen. They are a guest at their own table, like everyone else."""

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.storage.tickets import Ticket


async def open_and_sit(server: Server) -> RemoteClient:
    """Raises `Refusal`. At a table that was opened with no screen, the host only watches."""
    await server.open()
    token = server.hosted.own_token
    guest = RemoteClient(
        Ticket(str(server.own_address), watch=not server.host.knows(token), token=token)
    )
    try:
        await guest.join()
    except BaseException:
        await server.close()
        raise
    return guest
