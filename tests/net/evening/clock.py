"""An event loop whose clock stands still, so that a test decides when every timer runs out."""

import asyncio
import selectors
import threading
import time

from tests.net.tables import PATIENCE


class _Selector(selectors.DefaultSelector):
    """Where the loop would go to sleep, this calls `idle` instead."""

    def __init__(self, idle):
        super().__init__()
        self._idle = idle
        self._earlier_threads = set(threading.enumerate())

    def select(self, timeout=None):
        has_work = timeout == 0
        thinking = set(threading.enumerate()) - self._earlier_threads
        ready = super().select(0.001 if thinking and not has_work else 0)
        if not (has_work or ready or thinking):
            self._idle()
        return ready


class StillLoop(asyncio.SelectorEventLoop):
    """`errors` has whatever was raised in a task or a callback."""

    def __init__(self):
        super().__init__(_Selector(self.stop))
        self._now = 0.0
        self.errors = []
        self.set_exception_handler(lambda _loop, context: self._note(context.get("exception")))

    def time(self):
        return self._now

    def settle(self):
        """Run until there is nothing left to do but wait for the clock."""
        self.run_forever()
        if self.errors:
            raise self.errors.pop(0)

    def let_pass(self, seconds):
        """In steps short enough for every ping to be answered in time."""
        while seconds > 0:
            self._now += min(seconds, 4)
            seconds -= 4
            self.settle()

    def start(self, work):
        task = self.create_task(work)
        task.add_done_callback(lambda _task: task.cancelled() or self._note(task.exception()))
        return task

    def finish(self, work):
        """The result of a coroutine, for which the clock runs only if it has to."""
        task = self.create_task(work)
        self.settle()
        while not task.done():
            self.let_pass(0.05)
        return task.result()

    def do(self, action, *arguments):
        """Call a function as the loop's own code would."""

        async def call():
            if asyncio.iscoroutine(rest := action(*arguments)):
                await rest

        self.finish(call())

    def eventually(self, check):
        """A busy system may deliver on the loopback a moment late, so a failure is tried again."""
        deadline = time.monotonic() + PATIENCE / 20
        while True:
            self.settle()
            try:
                return check()
            except AssertionError:
                if time.monotonic() > deadline:
                    raise

    def _note(self, error):
        if error:
            self.errors.append(error)
