"""For the coach, until it has moved to `level`."""

from mustamaija_tui.bots.levels import level

casual = level("casual")
