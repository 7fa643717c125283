"""The computer's turns on an event loop: thought out on a thread, played at a readable pace."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from mustamaija_tui.engine.moves import Move
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Notice, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.threads import off_thread

_HEAD_START = 0.05  # Seconds for drawing the last move, before thinking competes with it.
_LONGEST_ROUND = 3.6  # One round of computer moves takes at most this many full pauses.


def pause_share(computers: int) -> float:
    """The fraction of a full pause to wait before each computer move.

    With many computers the pauses shrink, so that a person's turn comes round soon enough.
    """
    moves_in_round = 2 * max(computers, 1)  # Each computer answers a lead, and then leads.
    return min(1, _LONGEST_ROUND / moves_in_round)


async def play_computers(
    table: Table, pause: Callable[[], float], hurried: asyncio.Event | None = None
) -> None:
    """Play every computer turn until cancelled. A `Refusal` ends this with a final notice.

    `pause` returns the seconds of a full pause before a move. Setting `hurried` skips the pauses
    until it is no longer a computer's turn.
    """
    changed = asyncio.Event()
    hurried = hurried or asyncio.Event()

    def wake(_update: Update) -> None:
        changed.set()

    table.listeners.append(wake)
    try:
        while True:
            changed.clear()
            if not table.computer_to_move:
                hurried.clear()
                await changed.wait()
                continue
            game = table.game
            seconds = pause() * pause_share(_computers_in(table))
            move = await _think_during_pause(table.thinker(), seconds, hurried)
            # Meanwhile someone may have undone a move or taken the seat. Then this move is dropped.
            if table.game is game and table.computer_to_move:
                table.play(game.state.to_move, move)
    except Refusal as refusal:
        table.tell(Notice(refusal.__str__, refusal.code, final=True))
    finally:
        table.listeners.remove(wake)


async def _think_during_pause(
    choose_move: Callable[[], Move], seconds: float, hurried: asyncio.Event
) -> Move:
    """Run `choose_move` on a thread, and return its move once the pause of `seconds` is over."""
    # The screen gets a moment to draw the last move before the thread competes for the processor.
    head_start = min(seconds, _HEAD_START)
    await _sleep(head_start, hurried)
    move, _ = await asyncio.gather(off_thread(choose_move), _sleep(seconds - head_start, hurried))
    return move


def _computers_in(table: Table) -> int:
    """How many computers still hold cards."""
    seated = zip(table.record.players, table.game.state.hands, strict=True)
    return sum(not player.human for player, hand in seated if hand)


async def _sleep(seconds: float, hurried: asyncio.Event) -> None:
    """Sleep for so many seconds, or until `hurried` is set."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await hurried.wait()
