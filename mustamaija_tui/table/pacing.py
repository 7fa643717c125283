"""The computer's turns on an event loop: thought out on a thread, played at a readable pace."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from mustamaija_tui.engine.moves import Move
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Notice, Update
from mustamaija_tui.text.errors import Refusal

T = TypeVar("T")

PAUSES = {"instant": 0.0, "fast": 0.6, "normal": 1.3, "slow": 2.4}


async def off_thread(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, except that quitting never waits for the work to end."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


async def play_computers(table: Table, pause: Callable[[], float]) -> None:
    """Play every computer turn until cancelled, each no sooner than `pause()` seconds."""
    changed = asyncio.Event()

    def wake(_update: Update) -> None:
        changed.set()

    table.listeners.append(wake)
    try:
        while True:
            changed.clear()
            if not table.computer_to_move:
                await changed.wait()
                continue
            game = table.game
            move = await _think(table.thinker(), pause())
            if table.game is game and table.computer_to_move:  # Nobody undid it meanwhile.
                table.play(game.state.to_move, move)
    except Refusal as refusal:
        table.failure = refusal
        table.tell(Notice(str(refusal), final=True))
    finally:
        table.listeners.remove(wake)


async def _think(thinker: Callable[[], Move], pause: float) -> Move:
    move, _ = await asyncio.gather(off_thread(thinker), asyncio.sleep(pause))
    return move
