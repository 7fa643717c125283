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
    """Join the table at `address`, and return the guest's sitting there. Raises `Refusal`.

    If the host must first approve the guest, `waiting` is called with a message to show.
    """
    return Sitting.at(await join_table(address, name, watch, usual_name, waiting))
