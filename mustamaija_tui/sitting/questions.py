"""Questions that take a yes or a no, and those that a network table puts to the vote."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from mustamaija_tui.sitting.command import Rest
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.lobby import Ballot, duration
from mustamaija_tui.table.updates import Words
from mustamaija_tui.text.language import N_, _, ngettext
from mustamaija_tui.text.players import shown_name

_NUMBERS = count(1)
_POLLS = {
    "resign": N_("{name} wants to resign, which ends the game. Agree?"),
    "claim": N_("Another device asks for the seat of {name}. Is it them?"),
    "share": N_("{name} wants to play on another player's phone. Is it them?"),
}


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
    """The yes-or-no questions that wait for one player.

    There can be two at once: the player's own, such as "Resign?", and the `poll` that a network
    table has put to the vote. `interrupts()` tells whether the poll may be shown as the open
    question just now. If not, it is shown beside the move.
    """

    def __init__(self, client: TableClient, interrupts: Callable[[], bool]) -> None:
        self._client = client
        self._interrupts = interrupts
        self._own: Question | None = None
        self.poll: Question | None = None
        self._ballot: Ballot | None = None  # What the table last said of the poll.

    @property
    def open(self) -> Question | None:
        """The question that "yes" and "no" answer. The player's own comes first."""
        if self._own or not self._interrupts():
            return self._own
        return self.poll

    @property
    def beside_the_move(self) -> Question | None:
        """The poll, when it is shown beside the move rather than as the open question.

        It is then answered with the commands "agree" and "disagree".
        """
        return None if self._interrupts() else self.poll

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
        """Return the open question, so that the caller can act on the answer.

        The player's own question is closed here. A poll stays open until `vote` is called.
        """
        question = self.open
        self._own = None
        return question

    def vote(self, agree: bool, number: int | None = None) -> None:
        """Send the player's vote to the table, and close the poll.

        `number` is the number of the question that the player saw, if it is known. The vote is
        ignored if that was an earlier poll's question.
        """
        if self.poll and self._ballot and number in (None, self.poll.number):
            self.poll = None
            self._client.vote(self._ballot.number, agree)

    def follow_poll(self) -> None:
        """Bring `poll` up to date with what the table is putting to the vote.

        A question is opened only when the ballot is a new one. So a poll that the player has
        answered does not open again while the answer is on its way to the host.
        """
        client = self._client
        before = self._ballot
        connected = not (client.connection_trouble or client.stopped)
        self._ballot = client.lobby.poll if client.lobby and connected else None
        if not self._ballot:
            self.poll = None
        elif not before or before.number != self._ballot.number:
            agreed = partial(self.vote, agree=True)
            declined = partial(self.vote, agree=False)
            self.poll = Question(self._poll_words, agreed, declined, unbidden=True)

    def _poll_words(self) -> str:
        """What the poll asks, and how long it stays open."""
        ballot = self._ballot
        if not ballot:
            return ""
        name = shown_name(ballot.name)
        if ballot.kind == "undo":
            asked = ngettext(
                "{name} wants to take back {n} move. Agree?",
                "{name} wants to take back {n} moves. Agree?",
                _moves_since_last_of(self._client, ballot.seat) + 1,
                name=name,
            )
        else:
            asked = _(_POLLS[ballot.kind], name=name)
        return f"{asked} ({duration(ballot.seconds)})"


def _moves_since_last_of(client: TableClient, seat: int) -> int:
    """How many moves the other seats have made since this seat's last one."""
    movers = [turn.seat for turn in reversed(client.view.history)]
    return movers.index(seat) if seat in movers else 0


def also_undone(client: TableClient, seat: int) -> str:
    """A sentence on how many later moves an undo by this seat takes back. Empty if none.

    It starts with a space, so that it can be appended to another sentence.
    """
    later = _moves_since_last_of(client, seat)
    if not later:
        return ""
    return " " + ngettext(
        "The {n} move after it goes too.", "The {n} moves after it go too.", later
    )
