"""The screen of a game at a network table."""

from mustamaija_tui.sitting.news import News
from mustamaija_tui.table.updates import Moved, Reset
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.screens.table import TableScreen

_SLOW_SECONDS = 0.5  # After so long, the player is told that their move is still on its way.
_READING_SECONDS = 4  # How long a note may cover a countdown or a poll.
# These save the window's title and set another, and then restore it. Restoring first empties the
# title, for terminals that cannot save one.
_PUSH_TITLE = "\x1b[22;2t\x1b]2;{}\x1b\\"
_POP_TITLE = "\x1b]2;\x1b\\\x1b[23;2t"


class NetworkTable(TableScreen):
    """The screen of a network game, where others move while the player may be looking away."""

    _alerted = False  # The window's title says that it is the player's turn.

    _poll_shown: int | None = None  # The number of the latest poll that came on the player's turn.

    def say(self, note: str) -> None:
        """Show a note, unless the status line already contains the same words."""
        repeats_the_status = note in self.status and not self.scene.stopped
        super().say("" if repeats_the_status else note)

    def hear(self, news: News) -> None:
        """Draw the news, keep notes from covering it, and alert the player if it is their turn."""
        if isinstance(news, Moved | Reset):
            # A note normally lasts until the next key, but other players move without one.
            self.say("")
        super().hear(news)
        poll = self.scene.poll
        if poll and poll.number != self._poll_shown:
            self._poll_shown = poll.number
            self.say("")  # A note would cover the question.
        countdown = self.scene.wait
        if (countdown or poll) and self.note:
            self._clear_once_read(self.note)
        is_own_turn = self.scene.draft is not None
        self._set_turn_alert(is_own_turn and self.app.settings.turn_alert)

    def move_sent(self) -> None:
        self.set_timer(_SLOW_SECONDS, self._show_if_still_sending)

    def on_unmount(self) -> None:
        self._set_turn_alert(False)

    def _show_if_still_sending(self) -> None:
        """Redraw the table. If the host has not confirmed the move yet, the status says so."""
        self.scene = self.sitting.scene
        self.show()

    def _clear_once_read(self, note: str) -> None:
        """Clear the note after a few seconds, because it hides a countdown or a poll."""

        def clear() -> None:
            if self.note == note:
                self.say("")

        self.set_timer(_READING_SECONDS, clear)

    def _set_turn_alert(self, raised: bool) -> None:
        """Raise or lower the alert that it is the player's turn.

        Raising it rings the bell and changes the window's title. Lowering it restores the title.
        """
        if raised == self._alerted:
            return
        self._alerted = raised
        if not raised:
            self.app.write_to_terminal(_POP_TITLE)
            return
        title = _("Your turn – Mustamaija")
        if self.app.ascii_only:
            title = title.replace("–", "-")
        self.app.bell()
        self.app.write_to_terminal(_PUSH_TITLE.format(title))
