"""Marks for tests that need more than any machine with Python has."""

import sys

import pytest

from mustamaija_tui.bots.core import is_compiled

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="needs POSIX terminals, signals, locales or permissions"
)
needs_compiler = pytest.mark.skipif(not is_compiled(), reason="the C core was not built")
