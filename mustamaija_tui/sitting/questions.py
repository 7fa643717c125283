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
    """An `unbidden` one comes from another machine. Others close at a move if `lasts` says no."""

    words: Words
    agreed: Callable[[], Rest]
    lasts: Callable[[], bool] = lambda: False
    declined: Callable[[], Rest] = lambda: None
    unbidden: bool = False


def poll(client: TableClient, undo_asker: int | None, claimed: int | None) -> Question | None:
    """The vote on a seat's wish to undo, or else on a newcomer's claim to a seat."""
    if undo_asker is not None:
        words, answers = partial(_undo_wish, client, undo_asker), ("agree", "disagree")
    elif claimed is not None:
        name = player_names(client.players)[claimed]
        words, answers = partial(_, SEAT_CLAIMED, name=name), ("vouch", "deny")
    else:
        return None
    yes, no = (partial(client.request, answer) for answer in answers)
    return Question(words, yes, declined=no, unbidden=True)


def _undo_wish(client: TableClient, seat: int) -> str:
    wish = _("{name} wants to take back their last move.", name=player_names(client.players)[seat])
    return f"{wish}{also_undone(client, seat)} {_('Agree?')}"


def also_undone(client: TableClient, seat: int) -> str:
    """What else an undo of this seat's last move takes back, as a sentence to append."""
    movers = [turn.seat for turn in reversed(client.view.history)]
    n = movers.index(seat) if seat in movers else 0
    told = ngettext("The {n} move after it goes too.", "The {n} moves after it go too.", n)
    return f" {told}" if n else ""
