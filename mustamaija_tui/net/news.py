"""Moved to wording.py."""

from mustamaija_tui.net.wording import seat_news

__all__ = ["seat_news"]
