"""Playing an arena's games in several processes at once.

A process pool would not do: each worker owns outside bots, which it must close however the run
ends, and it must not outlive a parent that is killed.
"""

import multiprocessing
import signal
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from mustamaija_tui.bots.arena import Arena, PlayedGame
from mustamaija_tui.bots.outside import BotFailure


def outcomes(arena: Arena, games: int, jobs: int) -> Generator[PlayedGame, None, None]:
    """Play the first `games` games in `jobs` processes, and yield the results in order.

    Raises `BotFailure`. Closing the generator ends the workers.
    """
    jobs = min(jobs, games)
    if jobs == 1:
        yield from arena.outcomes(range(games))
        return
    with ExitStack() as stack:
        # The games are dealt out in turn, so game n goes to worker `n % jobs`.
        shares = (range(job, games, jobs) for job in range(jobs))
        receivers = [stack.enter_context(_worker(arena, share)) for share in shares]
        for number in range(games):
            try:
                outcome = receivers[number % jobs]()
            except (EOFError, OSError) as error:  # OSError if it died halfway through sending.
                raise BotFailure("", "worker_lost") from error
            if isinstance(outcome, BotFailure):
                raise outcome
            yield outcome


@contextmanager
def _worker(arena: Arena, numbers: range) -> Iterator[Callable[[], PlayedGame | BotFailure]]:
    """Start a process that plays these games. Yields a function that waits for its next result."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(arena, numbers, sender.send), daemon=True)
    process.start()
    sender.close()  # Only the worker keeps this end open, so `recv` fails if the worker dies.
    try:
        with receiver:
            yield receiver.recv
    except BaseException:
        process.terminate()
        raise
    finally:
        process.join()


def _work(arena: Arena, numbers: range, send: Callable[[PlayedGame | BotFailure], None]) -> None:
    """Play the games inside a worker, and send each to the parent."""
    for name in ("SIGINT", "SIGHUP"):  # The parent handles these, and then ends the worker.
        if hasattr(signal, name):  # Windows has no SIGHUP.
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _interrupt_once)
    with suppress(BrokenPipeError, KeyboardInterrupt), closing(arena.outcomes(numbers)) as games:
        try:
            for outcome in games:
                send(outcome)
        except BotFailure as failure:
            send(failure)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _interrupt_once(number: int, frame: object) -> None:
    """A signal handler that raises `KeyboardInterrupt` the first time, and is then turned off.

    The signal may come twice: once to the whole process group and once from the parent. The second
    must not interrupt the clean-up.
    """
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
