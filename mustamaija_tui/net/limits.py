"""The limits of a hosted table, and a rate limiter and a timer for them. Times are in seconds."""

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
    # After the next two, the others may stop waiting for someone who is connected but slow.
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
    """A timer that calls an action when it runs out, and calls `stepped` at steps on the way.

    The steps are at each whole minute left, and at 30 and 10 seconds. They are so few because a
    screen reader announces each one.
    """

    def __init__(self, stepped: Callable[[], None] = lambda: None) -> None:
        self.left = 0.0  # The seconds that remained at the latest step.
        self._stepped = stepped
        self._subject: object = None
        self._timer: asyncio.TimerHandle | None = None

    def plan(self, subject: object, seconds: float, action: Callable[[], None]) -> None:
        """Count down `seconds` and then call `action`, in place of any earlier countdown.

        `subject` is any value that identifies what is being waited for. If it equals the subject
        of the earlier countdown, nothing changes. So this can be called again and again without
        restarting the clock.
        """
        if subject == self._subject:
            return
        self.stop()
        self._subject = subject
        self.left = seconds
        self._wait_for_next_step(action)

    def stop(self) -> None:
        """Cancel the countdown, if one is running."""
        self._subject = None
        self.left = 0
        if self._timer:
            self._timer.cancel()

    def _wait_for_next_step(self, action: Callable[[], None]) -> None:
        """Set the timer for the next step. At the last step, 0 seconds left, call `action`."""
        # Each step is given as the seconds that are left when it is reached.
        whole_minutes = range(60, int(self.left), 60)
        steps_ahead = [step for step in (0, 10, 30, *whole_minutes) if step < self.left]
        next_step = max(steps_ahead, default=0)

        def reached() -> None:
            self.left = next_step
            if next_step > 0:
                self._wait_for_next_step(action)
                self._stepped()
            else:
                action()

        self._timer = asyncio.get_running_loop().call_later(self.left - next_step, reached)
