"""What a table tells those who sit at it."""

from collections.abc import Callable
from dataclasses import dataclass

from mustamaija_tui.engine.events import Events


@dataclass(frozen=True, slots=True)
class Moved:
    """One more move was made."""

    events: Events


@dataclass(frozen=True, slots=True)
class Reset:
    """The story must be told again from the deal: after undo, a new game or a change of viewer."""


@dataclass(frozen=True, slots=True)
class SeatsChanged:
    """Someone left, came back or was replaced by the computer."""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to tell the player. When `final`, the game cannot go on."""

    message: str
    final: bool = False


@dataclass(frozen=True, slots=True)
class UndoAsked:
    """The player in `seat`, on another machine, asks for undo. None withdraws the question."""

    seat: int | None


Update = Moved | Reset | SeatsChanged | Notice | UndoAsked
Listener = Callable[[Update], None]
