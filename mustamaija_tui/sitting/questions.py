"""Questions that take a yes or a no, and those that a network table puts to the vote."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from mustamaija_tui.sitting.command import Rest
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.updates import Words
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.network import SEAT_CLAIMED
from mustamaija_tui.text.players import player_names

_NUMBERS = count(1)


@dataclass(frozen=True, eq=False)
class Question:
    """A question, and what each answer does."""

    words: Words
    agreed: Callable[[], Rest]
    declined: Callable[[], Rest] = lambda: None
    stays_open: Callable[[], bool] = lambda: False  # Whether it stays open after a move.
    unbidden: bool = False  # It comes from another machine.
    number: int = field(default_factory=lambda: next(_NUMBERS))


class Questions:
    """The questions that wait at one place: the player's own, and the table's poll."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._own: Question | None = None
        self._poll: Question | None = None
        # The subject of the latest poll: the seat that wants to undo, and the seat that is claimed.
        self._polled_about: tuple[int | None, int | None] = (None, None)

    @property
    def open(self) -> Question | None:
        """The question to answer first. The table's poll comes before the player's own."""
        return self._poll or self._own

    def ask(self, question: Question) -> None:
        self._own = question

    def withdraw(self) -> bool:
        """Close the player's own question unanswered, and tell whether there was one."""
        was_open = self._own is not None
        self._own = None
        return was_open

    def drop_if_stale(self) -> None:
        """Close the player's own question after a move, unless it is one that stays open."""
        if self._own and not self._own.stays_open():
            self._own = None

    def close(self) -> Question | None:
        """Close the open question, and return it to be answered."""
        question = self.open
        if question is self._poll:
            self._poll = None
        else:
            self._own = None
        return question

    def follow_poll(self) -> None:
        """Open or close the table's poll when its subject changes.

        A poll that has been answered thus stays closed while the answer is on its way.
        """
        client = self._client
        about: tuple[int | None, int | None] = (None, None)
        if client.lobby and not (client.connection_trouble or client.stopped):
            about = (client.lobby.undo_asker, client.lobby.claimed)
        if about != self._polled_about:
            self._polled_about = about
            self._poll = _poll(client, *about)


def _poll(client: TableClient, undo_asker: int | None, claimed: int | None) -> Question | None:
    """The vote on a seat's wish to undo, or else on a newcomer's claim to a seat."""

    def vote(words: Words, yes: str, no: str) -> Question:
        agreed = partial(client.request, yes)
        declined = partial(client.request, no)
        return Question(words, agreed, declined, unbidden=True)

    if undo_asker is not None:
        return vote(partial(_undo_wish, client, undo_asker), "agree", "disagree")
    if claimed is not None:
        name = player_names(client.players)[claimed]
        return vote(partial(_, SEAT_CLAIMED, name=name), "vouch", "deny")
    return None


def _undo_wish(client: TableClient, seat: int) -> str:
    wish = _("{name} wants to take back their last move.", name=player_names(client.players)[seat])
    return f"{wish}{also_undone(client, seat)} {_('Agree?')}"


def also_undone(client: TableClient, seat: int) -> str:
    """A sentence on how many later moves an undo by this seat takes back. Empty if none.

    It starts with a space, so that it can be appended to another sentence.
    """
    movers = [turn.seat for turn in reversed(client.view.history)]
    later = movers.index(seat) if seat in movers else 0
    if not later:
        return ""
    return " " + ngettext(
        "The {n} move after it goes too.", "The {n} moves after it go too.", later
    )
