"""The person who hosts with a screen. They are a guest at their own table, like everyone else."""

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.storage.tickets import Ticket


async def open_and_sit(server: Server, watch: bool = False) -> RemoteClient:
    """Raises `Refusal`. A host who has no seat at the table watches in any case."""
    await server.open()
    token = server.hosted.own_token
    guest = RemoteClient(
        Ticket(str(server.own_address), watch=watch or not server.host.knows(token), token=token)
    )
    try:
        await guest.join()
    except BaseException:
        await server.close()
        raise
    return guest
