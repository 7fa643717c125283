"""Marks for tests that need more than any machine with Python has."""

import sys

import pytest

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="needs POSIX terminals, signals, locales or permissions"
)
