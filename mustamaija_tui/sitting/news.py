"""What a sitting tells its front end: the table's updates, and also `Drafted` and `Departed`."""

from collections.abc import Callable
from dataclasses import dataclass

from mustamaija_tui.storage.games import Seating
from mustamaija_tui.table.updates import Update


@dataclass(frozen=True, slots=True)
class Drafted:
    """The player has changed the move that they are building."""


@dataclass(frozen=True, slots=True)
class Departed:
    """The player is done at this table."""

    # Where the player goes next: a game, or the name of a screen. None means the previous screen.
    destination: Seating | str | None = None
    parting_words: str = ""


News = Update | Drafted | Departed
Audience = Callable[[News], None]
