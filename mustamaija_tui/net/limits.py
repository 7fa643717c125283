"""Every bound that a host keeps, and the clocks that keep them. Times are in seconds."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True, slots=True)
class Limits:
    request_bytes: int = 4096
    connections: int = 128
    connections_per_address: int = 48
    spectators: int = 16
    browsers: int = 22
    hello_wait: float = 10  # For a new connection to say who it is.
    ping_wait: float = 5  # Between pings, and for the answer to one.
    unread_bytes: int = 8 * 2**20  # Sent to a guest who does not read, before they are cut off.
    requests_at_once: int = 30
    requests_per_second: float = 3
    reactions_per_second: float = 0.5
    bytes_at_once: int = 256 * 2**10
    bytes_per_second: float = 64 * 2**10
    vote_wait: float = 30  # For everyone to answer a wish to undo or to resign.
    claim_wait: float = 120  # For an answer to someone who asks for a seat back.
    # After these, the others may play on without someone who is here and keeps them waiting.
    thinking_time: float = 60  # For a move.
    reading_time: float = 10  # For a result, once someone is ready for the next game.
    next_game_wait: float = 60  # For the others, once someone is ready for the next game.
    away_wait: float = 120  # For the move of a player who is away.
    idle_wait: float = 600  # For the move of a player who is here.
    missed_records: int = 20  # Finished games that are kept for players who were away.


# Room for the longest game that a record can hold.
REPORT_BYTES = 4 * 2**20


class Allowance:
    """A token bucket: `burst` may be spent at once, and it refills at `rate` a second."""

    def __init__(self, burst: float, rate: float) -> None:
        self._burst = burst
        self._rate = rate
        self._left = burst
        self._counted_at = monotonic()

    def spend(self, amount: float = 1) -> bool:
        """Take `amount` from the bucket. If it has too little, take nothing and return False."""
        now = monotonic()
        refilled = (now - self._counted_at) * self._rate
        self._left = min(self._burst, self._left + refilled)
        self._counted_at = now
        if amount > self._left:
            return False
        self._left -= amount
        return True

    def refill(self) -> None:
        self._left = self._burst


class Countdown:
    """A timer that acts when it runs out, and calls `stepped` at a few steps on the way.

    The steps are whole minutes, then 30 and 10 seconds: few enough to be read aloud.
    """

    def __init__(self, stepped: Callable[[], None] = lambda: None) -> None:
        self.left = 0.0  # The seconds that remained at the latest step.
        self._stepped = stepped
        self._matter: object = None
        self._timer: asyncio.TimerHandle | None = None

    def plan(
        self, matter: object, seconds: float = 0, action: Callable[[], None] | None = None
    ) -> None:
        """Start a countdown of `seconds`, after which `action` is called.

        `matter` identifies what is being waited for. If the running countdown has the same
        `matter`, it just goes on. `plan(None)` stops the countdown.
        """
        if matter == self._matter:
            return
        self._matter = matter
        self.left = seconds
        if self._timer:
            self._timer.cancel()
        if matter and action:
            self._wait(action)

    def _wait(self, action: Callable[[], None]) -> None:
        """Set the timer for the next step. At the last step, 0 seconds left, call `action`."""
        steps = (0, 10, 30, *range(60, int(self.left), 60))
        step = max((each for each in steps if each < self.left), default=0)

        def reached() -> None:
            self.left = step
            if step:
                self._wait(action)
                self._stepped()
            else:
                action()

        self._timer = asyncio.get_running_loop().call_later(self.left - step, reached)
