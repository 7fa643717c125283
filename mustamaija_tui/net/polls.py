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
    """A wish that is granted when all its voters have agreed. One no is enough to end it.

    People are known by their tokens, so that a vote survives a reload.
    """

    kind: PollKind
    decider = ""  # Someone whose yes is enough by itself, if there is such a person.

    def __init__(self, name: str, agreed: set[str]) -> None:
        self.name = name  # That of the seat's holder.
        self.agreed = agreed

    @property
    @abstractmethod
    def seat(self) -> int:
        """The seat that asks, or the seat that is asked for."""

    @abstractmethod
    def voters(self) -> set[str]:
        """Those who must agree. They may change while the poll is open."""

    @abstractmethod
    def is_overtaken(self) -> bool:
        """Whether the wish can no longer be granted, whatever the votes."""

    @abstractmethod
    def grant(self) -> None: ...

    @abstractmethod
    def fail(self, why: Failure) -> None:
        """Tell those concerned that the wish is not granted."""

    def waits_for(self, token: str) -> bool:
        return token not in self.agreed and (token == self.decider or token in self.voters())

    def has_passed(self) -> bool:
        return self.decider in self.agreed or self.voters() <= self.agreed


class Polls:
    """A table's open polls, oldest first. `changed` is called when there is news of them."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._numbers = count(1)
        self._open: dict[Poll, tuple[int, Countdown]] = {}

    def __iter__(self) -> Iterator[Poll]:
        return iter(list(self._open))

    def __bool__(self) -> bool:
        return bool(self._open)

    def open(self, poll: Poll, seconds: float) -> None:
        countdown = Countdown(stepped=self._changed)
        self._open[poll] = (next(self._numbers), countdown)
        countdown.plan(poll, seconds, partial(self.fail, poll, "unanswered"))
        self._changed()

    def ballot_for(self, token: str) -> Ballot | None:
        """The oldest poll that waits for this person's vote."""
        for poll, (number, _countdown) in self._open.items():
            if poll.waits_for(token):
                return Ballot(number, poll.kind, poll.seat, poll.name, self.seconds_left(poll))
        return None

    def seconds_left(self, poll: Poll) -> int:
        _number, countdown = self._open[poll]
        return round(countdown.left)

    def vote(self, token: str, number: int, agree: bool) -> None:
        """Take a vote. It does nothing if that poll has ended, or does not wait for this person."""
        numbered = {number: poll for poll, (number, _countdown) in self._open.items()}
        poll = numbered.get(number)
        if not (poll and poll.waits_for(token)):
            return
        if agree:
            poll.agreed.add(token)
            self._changed()
        else:
            self.fail(poll, "declined")

    def settle(self) -> None:
        """End the polls that have passed or have been overtaken."""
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
        self.close(poll)
        self._changed()
        poll.fail(why)

    def close(self, poll: Poll) -> None:
        """End a poll, and tell nobody."""
        _number, countdown = self._open.pop(poll)
        countdown.plan(None)  # This stops it.
