import sys

import pytest

from mustamaija_tui.cli import main


@pytest.mark.parametrize(("term", "seen"), [("xterm", "out"), ("dumb", "err")])
def test_a_terminal_that_cannot_show_the_full_screen_is_told_so(term, seen, monkeypatch, capsys):
    monkeypatch.setenv("TERM", term)
    for stream in (sys.stdin, getattr(sys, f"std{seen}")):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert main(["play"]) == 1
    assert "cannot show the full screen. Use: play --plain" in getattr(capsys.readouterr(), seen)
