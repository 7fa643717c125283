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
    hello_wait: float = 10
    ping_wait: float = 10
    unread_bytes: int = 8 * 2**20
    requests_at_once: int = 30
    requests_per_second: float = 3
    reactions_per_second: float = 0.5
    bytes_at_once: int = 256 * 2**10
    bytes_per_second: float = 64 * 2**10
    vote_wait: float = 30
    next_game_wait: float = 60
    away_wait: float = 120
    idle_wait: float = 600
    missed_records: int = 20


# Room for the longest game that a record can hold.
REPORT_BYTES = 4 * 2**20


class Allowance:
    """A token bucket: `burst` may be spent at once, and it refills at `rate` a second."""

    def __init__(self, burst: float, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._counted = burst, monotonic()

    def spend(self, amount: float = 1) -> bool:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if affordable := amount <= self._left:
            self._left -= amount
        return affordable

    def refill(self) -> None:
        self._left = self._burst


class Countdown:
    """`left` is the most seconds that remain. It falls in steps few enough to be read aloud."""

    def __init__(self, stepped: Callable[[], None] = lambda: None) -> None:
        self.left = 0.0
        self._stepped = stepped
        self._matter: object = None
        self._timer: asyncio.TimerHandle | None = None

    def plan(
        self, matter: object, seconds: float = 0, action: Callable[[], None] | None = None
    ) -> None:
        """Act after so long unless the matter changes. News of the same matter buys no time."""
        if matter == self._matter:
            return
        self._matter, self.left = matter, seconds
        if self._timer:
            self._timer.cancel()
        if matter and action:
            self._wait(action)

    def _wait(self, action: Callable[[], None]) -> None:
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
