"""What a table tells those who sit at it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from mustamaija_tui.engine.events import Events

# A message that is put into words only when it is shown, in the language of whoever reads it.
Words = Callable[[], str]


@dataclass(frozen=True, slots=True)
class Moved:
    """One more move was made, or a player resigned."""

    events: Events


@dataclass(frozen=True, slots=True)
class Reset:
    """The position has been replaced by one that no single move leads to.

    With no `cause`, it is the viewer who has changed.
    """

    cause: Literal["deal", "undo", "redo"] | None = None


@dataclass(frozen=True, slots=True)
class Changed:
    """The position is the same, but something round it is not: the seats, a question, a hint."""


@dataclass(frozen=True, slots=True)
class Reacted:
    """A person at a network table has sent one of the fixed reactions."""

    seat: int
    kind: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to tell the player. After a `final` one the game cannot go on.

    A guest on another machine is sent only the `code`, and puts it into words there.
    """

    words: Words
    code: str = ""
    final: bool = False


Update = Moved | Reset | Changed | Reacted | Notice
Listener = Callable[[Update], None]
