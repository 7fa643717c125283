"""What a command is, and the action with which a front end asks for one."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from mustamaija_tui.text.language import _

# What a command's effect returns. It is None if the effect is already complete. A slow effect
# returns the rest of its work as a coroutine, which the caller must await.
Rest = Coroutine[Any, Any, None] | None


class Action(NamedTuple):
    """A command's name, with the card, move or number that it is about, if it needs one."""

    command: str
    subject: Any = None


class Command(NamedTuple):
    """Something that a player can do. Each function is given the player's `Place`.

    The texts are untranslated.
    """

    label: str
    # What it does. It is also given the action's subject, if there is one.
    effect: Callable[..., Rest]
    # Why it cannot be done now. Empty if it can.
    hindrance: Callable[[Any], str] = lambda _place: ""
    # Whether the command is of any use in this game. If not, it is left out of the scene's offers.
    belongs: Callable[[Any], bool] = lambda _place: True
    # A translated label to show just now instead of `label`. Empty means that `label` is shown.
    relabel: Callable[[Any], str] = lambda _place: ""
    # What is asked before the effect.
    question: str = ""
    # Whether it cannot be taken back, so that a hasty tap must not set it off.
    commits: bool = False
    # Whether a tap on it still counts if someone else moves before the tap arrives.
    outlasts_moves: bool = False
    # What is typed for it in plain mode, and how the help explains that.
    words: str = ""
    about: str = ""
    # Its keys on the screen.
    keys: str = ""
    # Keys that it gets only if the player has not bound them to another command. Use these for a
    # new command, so that it cannot clash with keys that players have already remapped.
    spare: str = ""


def refusal_unless(possible: bool) -> str:
    """Empty if the command is `possible`, and otherwise a general "cannot be done" message."""
    return "" if possible else _("That cannot be done now.")
