from mustamaija_tui.ui.drawing.card_art import *  # noqa: F403
