"""Copying text out of the game."""

from contextlib import suppress
from threading import Thread

from textual.app import App

from mustamaija_tui.text.language import _


def copy(app: App[None], text: str) -> str:
    """Ask both the terminal and the system to copy, and return what to tell the player.

    Neither says whether it did, so the message cannot promise that.
    """

    def ask_the_system() -> None:
        import pyperclip

        with suppress(pyperclip.PyperclipException, OSError):
            pyperclip.copy(text)

    app.copy_to_clipboard(text)
    Thread(target=ask_the_system, daemon=True).start()  # xclip hangs if its display has gone.
    return _("Sent to the clipboard. If it is not there, select it with Shift or Fn held.")
