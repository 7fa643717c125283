"""A guest's tickets: what gets them their own seat back after the program has been closed."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.locked_file import LockedFile, newest_first, read_as
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import Record

KEPT_TICKETS = 20


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Ticket(Struct):
    """What a guest needs to join a table, and to get the same seat again."""

    address: str
    name: str = ""
    watch: bool = False
    token: str = field(default_factory=new_token)
    kept: int = 0  # The number of the table's latest game that is in this guest's History.
    # The proofs of its owner's tickets from before protocol 3, as `net/old_tables.py` explains.
    old_tickets: dict[str, int] = {}
    person: str | None = None  # The id of its owner. Without one, it goes by the name.
    format: Literal[1] = 1

    @property
    def guest_name(self) -> str:
        """The name on the ticket, if it is for the seat of someone who is not a stored person.

        It is empty for a stored person, and for a spectator.
        """
        people = roster()
        if self.watch or people.is_stored(people.of(self)):
            return ""
        return self.name

    def belongs_to(self, name: str) -> bool:
        """Whether the ticket's owner is the person who has this name today."""
        people = roster()
        return people.of(self).id == people.called(name).id


class TicketFile(LockedFile):
    """A ticket and the file that it is kept in."""

    def __init__(self, ticket: Ticket, path: Path) -> None:
        super().__init__(path)
        self.ticket = ticket
        self.failure: OSError | None = None  # Why the latest save failed, if it did.

    def save(self) -> None:
        """Save the ticket. If that fails, the error is stored in `failure` instead of raised."""
        self.failure = None
        try:
            self.write(self.ticket)
        except OSError as error:
            self.failure = error

    def keep(self, game: int, record: Record) -> None:
        """Add the table's game number `game` to the History, unless it is there already.

        Raises `OSError`.
        """
        if game > self.ticket.kept:
            keep_game(record, hosted=True)
            self.ticket.kept = game
            self.save()


def held_ticket(invitation: str, name: str, token: str | None = None) -> TicketFile | None:
    """Find a ticket to a seat at the table with this `invitation`, and lock its file.

    The ticket must have the given `token` or, if none is given, belong to the person called `name`.
    A ticket that another running program has locked is skipped.
    """
    for file in _ticket_files():
        ticket = file.ticket
        if ticket.watch or not ticket.address.endswith(invitation):
            continue
        is_wanted = ticket.token == token if token else ticket.belongs_to(name)
        if is_wanted and file.hold():
            return file
    return None


def seat_tickets_of(name: str) -> list[Ticket]:
    """The tickets with which the person called `name` has had a seat, at any table."""
    tickets = (file.ticket for file in _ticket_files())
    return [ticket for ticket in tickets if ticket.belongs_to(name) and not ticket.watch]


def new_ticket(ticket: Ticket) -> TicketFile:
    """Make and lock a new file for the ticket. The oldest tickets are deleted to make room."""
    for old in list(_ticket_files())[KEPT_TICKETS - 1 :]:
        if old.hold():
            old.delete()
    ticket.person = roster().called(ticket.name).id
    file = TicketFile(ticket, _folder() / f"{secrets.token_hex(8)}.json")
    file.hold()
    return file


def latest_ticket() -> Ticket | None:
    return next((file.ticket for file in _ticket_files()), None)


def _ticket_files() -> Iterator[TicketFile]:
    """Yield the stored tickets, newest first. Unreadable files are skipped."""
    for path in newest_first(_folder()):
        with suppress(OSError, ValueError):
            yield TicketFile(read_as(Ticket, path), path)


def _folder() -> Path:
    return data_folder() / "tickets"
