"""A guest's tickets: what gets them their own seat back after the program has been closed."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.locks import LockedFile, newest_first
from mustamaija_tui.storage.record import Record

KEPT_TICKETS = 20


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Ticket(Struct):
    """`kept` is the number of the table's latest game that is in this History."""

    address: str
    name: str = ""
    watch: bool = False
    token: str = field(default_factory=new_token)
    kept: int = 0
    format: Literal[1] = 1


class TicketFile:
    def __init__(self, ticket: Ticket, file: LockedFile) -> None:
        self.ticket = ticket
        self._file = file

    def save(self) -> None:
        with suppress(OSError):  # Then the seat is only kept while the program runs.
            self._file.write(self.ticket)

    def keep(self, game: int, record: Record) -> None:
        """Put a finished game in the History, once. Raises `OSError`."""
        if game > self.ticket.kept:
            keep_game(record)
            self.ticket.kept = game
            self.save()

    def release(self) -> None:
        self._file.release()

    def delete(self) -> None:
        self._file.delete()


def held_ticket(invitation: str, name: str | None, token: str | None = None) -> TicketFile | None:
    """A player's ticket to this table that no other running copy uses, in this name if any is."""
    for ticket, file in sorted(_tickets(), key=lambda found: found[0].name != name):
        fits = ticket.address.endswith(invitation) and token in (None, ticket.token)
        if fits and not ticket.watch and file.hold():
            return TicketFile(ticket, file)
    return None


def new_ticket(ticket: Ticket) -> TicketFile:
    for _old, file in list(_tickets())[KEPT_TICKETS - 1 :]:
        if file.hold():
            file.delete()
    file = LockedFile(_folder() / f"{secrets.token_hex(8)}.json")
    file.hold()
    return TicketFile(ticket, file)


def latest_ticket() -> Ticket | None:
    return next((ticket for ticket, _file in _tickets()), None)


def _tickets() -> Iterator[tuple[Ticket, LockedFile]]:
    for file in newest_first(_folder()):
        with suppress(OSError, ValueError):
            yield file.read(Ticket), file


def _folder() -> Path:
    return data_folder() / "tickets"
