"""Questions that take a yes or a no, and those that a network table puts to the vote."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.updates import Words
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.network import SEAT_CLAIMED
from mustamaija_tui.text.players import player_names

# Most calls are done when they return. One that takes time returns the rest, to be awaited.
Rest = Coroutine[Any, Any, None] | None


@dataclass(frozen=True, eq=False)
class Question:
    """An `unbidden` one comes from another machine, at any moment."""

    words: Words
    agreed: Callable[[], Rest]
    declined: Callable[[], Rest] = lambda: None
    unbidden: bool = False


def poll(client: TableClient, undo_asker: int | None, claimed: int | None) -> Question | None:
    """On a seat's wish to undo, or else on a newcomer's claim to a seat."""

    def words() -> str:
        names = player_names(client.players)
        if undo_asker is None:
            return _(SEAT_CLAIMED, name=names[claimed or 0])
        wish = _("{name} wants to take back their last move.", name=names[undo_asker])
        return f"{wish}{also_undone(client, undo_asker)} {_('Agree?')}"

    answers = ("vouch", "deny") if undo_asker is None else ("agree", "disagree")
    yes, no = (partial(client.request, answer) for answer in answers)
    return None if undo_asker is claimed is None else Question(words, yes, no, unbidden=True)


def also_undone(client: TableClient, seat: int) -> str:
    """What else an undo of this seat's last move takes back, as a sentence to append."""
    movers = [turn.seat for turn in reversed(client.view.history)]
    n = movers.index(seat) if seat in movers else 0
    told = ngettext("The {n} move after it goes too.", "The {n} moves after it go too.", n)
    return f" {told}" if n else ""
