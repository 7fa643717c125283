"""What a sitting tells its front end: the table's updates, and two of its own."""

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

    # A game to sit down at, or the name of a screen. With None they go back where they came from.
    destination: Seating | str | None = None
    parting_words: str = ""


News = Update | Drafted | Departed
Audience = Callable[[News], None]
