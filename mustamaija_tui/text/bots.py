"""The failure of an outside bot, or of a process that runs bots, in words."""

from mustamaija_tui.bots.outside import SECONDS_TO_ANSWER, BotFailure
from mustamaija_tui.text.errors import Refusal, explain, os_reason
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable

_FAULTS = {
    "bad_command": N_('Cannot start the bot "{bot}": check the quotes in its command.'),
    "cannot_start": N_('Cannot start the bot "{bot}": {why}.'),
    "exited": N_('The bot "{bot}" exited without answering.'),
    "silent": N_('The bot "{bot}" was silent for {seconds} seconds. Does it flush its output?'),
    "bad_move": N_('The bot "{bot}" sent an illegal move, "{said}". {why}'),
    "worker_lost": N_("One of the arena's processes was stopped, so the games were not finished."),
}


def bot_refusal(failure: BotFailure) -> Refusal:
    """The `Refusal` that tells the player how an outside bot failed."""
    said = printable(failure.said)
    why = ""
    if isinstance(failure.error, OSError):
        why = os_reason(failure.error)
    elif failure.error:
        why = explain(failure.error)
    bot = printable(failure.command)
    message = _(_FAULTS[failure.fault], bot=bot, why=why, said=said, seconds=SECONDS_TO_ANSWER)
    if failure.fault == "exited" and said:
        message += " " + _("Its last error line: {said}", said=said)
    return Refusal(message, "bot_failed")
