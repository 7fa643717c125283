"""A wait that ends in an action, and that can be shown while it runs."""

import asyncio
from collections.abc import Callable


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
