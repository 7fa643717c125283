"""How an action is written on a button, and how a tap on that button is read back."""

from mustamaija_tui.engine.notation import parse_card, parse_move
from mustamaija_tui.sitting.command import Action


def button_fields(action: Action) -> tuple[str, str]:
    """The command and the value to write on the action's button. `action_of` reads them back."""
    # Only the Pass button uses "send_surely", which sends its move without asking to confirm.
    command = "pass" if action.command == "send_surely" else action.command
    value = "" if action.subject is None else str(action.subject)
    return command, value


def action_of(command: str, value: str) -> Action:
    """The action of a tapped button. Raises `BadNotation`.

    The button's value is ignored, except for the commands that are named here.
    """
    match command:
        case "pick" | "aim":
            return Action(command, parse_card(value))
        case "send":
            return Action(command, parse_move(value))
        case "pass":
            return Action("send_surely", parse_move(value))
        case "agree" | "disagree" | "show" | "pass_to" if value.isdecimal():
            return Action(command, int(value))
        case "sit":
            return Action(command, value)
    return Action(command)
