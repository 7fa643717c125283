from mustamaija_tui.ui.drawing.colours import *  # noqa: F403
