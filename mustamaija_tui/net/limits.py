"""Every bound that a host keeps. Times are in seconds."""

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
