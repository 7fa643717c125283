"""A sign for a player who looks at another window while the others move."""

import sys
from contextlib import suppress

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.shell import Shell

# The empty title is for terminals that have no stack of titles to go back in.
_PUSH_TITLE, _POP_TITLE = "\x1b[22;2t\x1b]2;{}\x1b\\", "\x1b]2;\x1b\\\x1b[23;2t"


class TurnAlert:
    def __init__(self, app: Shell) -> None:
        self._app = app
        self._raised = False

    def show(self, my_turn: bool) -> None:
        raised = my_turn and self._app.settings.turn_alert
        if raised == self._raised:
            return
        self._raised = raised
        if raised:
            self._app.bell()
        if not self._app.is_headless:  # Textual has no call that sets the window's title.
            title = _("Your turn – Mustamaija")
            title = title.replace("–", "-") if self._app.ascii_only else title
            with suppress(OSError):
                sequence = _PUSH_TITLE.format(title) if raised else _POP_TITLE
                print(sequence, end="", file=sys.__stderr__, flush=True)
