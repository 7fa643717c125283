"""The commands that only lessons and puzzles have. Each function is given the `Exercise`."""

from typing import Any

from mustamaija_tui.sitting.command import Command
from mustamaija_tui.text.language import N_, NP_, _


def while_thinking(exercise: Any) -> str:
    """Why a command is refused while the coach is thinking. Empty if the coach is not thinking."""
    return _("That cannot be done now.") if exercise.counsel.thinking else ""


def unless_on_turn(exercise: Any) -> str:
    """Why a command is refused: the coach is thinking, or it is not the player's turn.

    Empty if the command is allowed.
    """
    return while_thinking(exercise) or exercise.out_of_turn()


def _unless_restartable(exercise: Any) -> str:
    """Why the task cannot be started over now. Empty if it can."""
    return while_thinking(exercise) if exercise.restartable else _("That cannot be done now.")


EXERCISE_COMMANDS = {
    "solution": Command(
        N_("Solution"),
        lambda exercise: exercise.show_solution(),
        hindrance=unless_on_turn,
        words=NP_("typed", "solution"),
        about=N_("gives the answer."),
        spare="asterisk,f9",
    ),
    "restart": Command(
        N_("Start over"),
        lambda exercise: exercise.restart(),
        hindrance=_unless_restartable,
        belongs=lambda exercise: exercise.restartable,
        words=NP_("typed", "restart"),
        about=N_("starts over."),
        keys="less_than_sign",
    ),
    "skip": Command(
        N_("Skip"),
        lambda exercise: exercise.go_on(),
        hindrance=while_thinking,
        relabel=lambda exercise: exercise.going_on_label() if exercise.finished else "",
        words=NP_("typed", "next"),
        about=N_("goes on to the next one."),
        keys="greater_than_sign",
    ),
}
