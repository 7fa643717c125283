"""The commands that only lessons and puzzles have. Each function is given the `Exercise`."""

from typing import Any

from mustamaija_tui.sitting.command import Command, refusal_unless
from mustamaija_tui.text.language import N_, NP_


def refusal_while_thinking(exercise: Any) -> str:
    """Why a command is refused while the coach is thinking. Empty if the coach is not thinking."""
    return refusal_unless(not exercise.counsel.thinking)


def why_not_advise(exercise: Any) -> str:
    """Why a hint or the solution cannot be given now. Empty if it can.

    Neither is given while the coach is thinking, or when it is not the player's turn.
    """
    return refusal_while_thinking(exercise) or exercise.out_of_turn()


def why_not_restart(exercise: Any) -> str:
    """Why the task cannot be started over now. Empty if it can."""
    return refusal_unless(exercise.restartable) or refusal_while_thinking(exercise)


EXERCISE_COMMANDS = {
    "solution": Command(
        N_("Solution"),
        lambda exercise: exercise.show_solution(),
        hindrance=why_not_advise,
        words=NP_("typed", "solution"),
        about=N_("gives the answer."),
        spare="asterisk,f9",
    ),
    "restart": Command(
        N_("Start over"),
        lambda exercise: exercise.restart(),
        hindrance=why_not_restart,
        belongs=lambda exercise: exercise.restartable,
        words=NP_("typed", "restart"),
        about=N_("starts over."),
        keys="less_than_sign",
    ),
    "skip": Command(
        N_("Skip"),
        lambda exercise: exercise.go_on(),
        hindrance=refusal_while_thinking,
        relabel=lambda exercise: exercise.going_on_label() if exercise.finished else "",
        words=NP_("typed", "next"),
        about=N_("goes on to the next one."),
        keys="greater_than_sign",
    ),
}
