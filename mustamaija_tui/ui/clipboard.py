"""Copying text out of the game."""

import pyperclip
from textual.app import App

from mustamaija_tui.text.language import _


def copy(app: App[None], text: str) -> str:
    """Returns what to tell the player. Over SSH only the terminal can copy, and not all do."""
    app.copy_to_clipboard(text)
    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return _("Sent to the clipboard. If it is not there, select it with Shift or Fn held.")
    return _("Copied.")
