"""Mustamaija in a terminal. Programs import `mustamaija_tui.api`; all else is private."""

__version__ = "3.0.0"
