import sys
from argparse import Namespace

import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.cli.screen import need_terminal
from mustamaija_tui.text.errors import Refusal


@pytest.mark.parametrize(("term", "seen"), [("xterm", "out"), ("dumb", "err")])
def test_a_terminal_that_cannot_show_the_full_screen_is_told_so(term, seen, monkeypatch, capsys):
    monkeypatch.setenv("TERM", term)
    for stream in (sys.stdin, getattr(sys, f"std{seen}")):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert main(["play"]) == 1
    assert "cannot show the full screen. Use: play --plain" in getattr(capsys.readouterr(), seen)


def test_windows_refuses_to_draw_into_a_file(monkeypatch, capsys):
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    with monkeypatch.context() as windows, pytest.raises(Refusal, match="mustamaija --plain"):
        windows.setattr(sys, "platform", "win32")
        need_terminal(Namespace(command=None, plain=False))
