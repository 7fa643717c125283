"""Polls: how a hosted table asks for consent. The game goes on while a poll is open."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Literal

from mustamaija_tui.net.limits import Countdown
from mustamaija_tui.table.lobby import Ballot, PollKind

Failure = Literal["declined", "unanswered", "overtaken"]


class Poll(ABC):
    """A request that needs consent. It is granted when all its voters agree, and one no ends it.

    Voters are identified by their tokens, so that a vote survives a lost connection.
    """

    kind: PollKind
    decider = ""  # The token of someone whose yes is enough by itself. Empty if there is none.

    def __init__(self, name: str, agreed: set[str]) -> None:
        self.name = name  # The name of the person who holds `seat`.
        self.agreed = agreed  # The tokens of those who have said yes.

    @property
    @abstractmethod
    def seat(self) -> int:
        """The seat that asks, or the seat that is asked for."""

    @abstractmethod
    def voters(self) -> set[str]:
        """The tokens of those who must agree. They may change while the poll is open."""

    @abstractmethod
    def is_overtaken(self) -> bool:
        """Whether events have made the request impossible to grant, whatever the votes."""

    @abstractmethod
    def grant(self) -> None: ...

    @abstractmethod
    def fail(self, why: Failure) -> None:
        """Tell the people concerned that the request is not granted."""

    def waits_for(self, token: str) -> bool:
        """Whether the person with this token has a vote, and has not cast it yet."""
        return token not in self.agreed and (token == self.decider or token in self.voters())

    def has_passed(self) -> bool:
        return self.decider in self.agreed or self.voters() <= self.agreed


class Polls:
    """A table's open polls, oldest first.

    `changed` is called when a poll opens, gets a vote or fails, and at each step of its countdown.
    """

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._numbers = count(1)
        # Each poll has a number that votes refer to, and a countdown to its deadline.
        self._open: dict[Poll, tuple[int, Countdown]] = {}

    def __iter__(self) -> Iterator[Poll]:
        return iter(list(self._open))  # This is a copy, so that a loop may close polls.

    def __bool__(self) -> bool:
        return bool(self._open)

    def open(self, poll: Poll, seconds: float) -> None:
        """Open a poll, which fails as unanswered if it has not ended within `seconds`."""
        countdown = Countdown(stepped=self._changed)
        self._open[poll] = (next(self._numbers), countdown)
        countdown.plan(poll, seconds, partial(self.fail, poll, "unanswered"))
        self._changed()

    def ballot_for(self, token: str) -> Ballot | None:
        """The oldest poll that waits for this person's vote."""
        for poll, (number, _countdown) in self._open.items():
            # A new deal can make a poll obsolete. This is called before `settle` has closed such a
            # poll, so it has to be skipped here.
            if not poll.is_overtaken() and poll.waits_for(token):
                return Ballot(number, poll.kind, poll.seat, poll.name, self.seconds_left(poll))
        return None

    def seconds_left(self, poll: Poll) -> int:
        _number, countdown = self._open[poll]
        return round(countdown.left)

    def vote(self, token: str, number: int, agree: bool) -> None:
        """Take a vote. It does nothing if that poll has ended, or does not wait for this person."""
        poll = self._numbered(number)
        if not (poll and poll.waits_for(token)):
            return
        if agree:
            poll.agreed.add(token)
            self._changed()
        else:
            self.fail(poll, "declined")

    def _numbered(self, wanted: int) -> Poll | None:
        """The open poll that has this number, or None."""
        for poll, (number, _countdown) in self._open.items():
            if number == wanted:
                return poll
        return None

    def settle(self) -> None:
        """Grant the polls that have passed, and fail those that can no longer be granted."""
        for poll in self:
            if poll not in self._open:  # Ending an earlier poll has ended this one too.
                continue
            if poll.is_overtaken():
                self.close(poll)
                poll.fail("overtaken")
            elif poll.has_passed():
                self.close(poll)
                poll.grant()

    def fail(self, poll: Poll, why: Failure) -> None:
        """End a poll without granting it, and tell the people concerned why."""
        self.close(poll)
        self._changed()
        poll.fail(why)

    def close(self, poll: Poll) -> None:
        """End a poll, and tell nobody."""
        _number, countdown = self._open.pop(poll)
        countdown.stop()
