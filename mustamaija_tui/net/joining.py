"""Sitting down at a table on another machine."""

from collections.abc import Callable

from mustamaija_tui.net.remote import join_table
from mustamaija_tui.sitting.sitting import Sitting


async def join(
    address: str,
    name: str | None,
    watch: bool,
    usual_name: str = "",
    waiting: Callable[[str], None] = lambda _words: None,
) -> Sitting:
    """A sitting at the table, or a `Refusal`. `waiting` is told if the host must first agree."""
    return Sitting.at(await join_table(address, name, watch, usual_name, waiting))
