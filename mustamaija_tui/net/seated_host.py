"""The person who hosts with a screen. They are a guest at their own table, like everyone else."""

from mustamaija_tui.net.guest import Guest
from mustamaija_tui.net.server import Server
from mustamaija_tui.storage.tickets import Ticket
from mustamaija_tui.table.updates import Notice, Update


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

    def pass_on(update: Update) -> None:
        if isinstance(update, Notice):  # Such as a full disk, which is the host's business only.
            guest.tell(update)

    server.host.listeners.append(pass_on)
    return guest
