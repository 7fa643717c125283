"""Mustamaija in a terminal. Programs import `mustamaija_tui.api`; all else is private."""

__version__ = "2.0.0"
