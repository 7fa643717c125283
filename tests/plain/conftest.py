import io
import sys

import pytest

from mustamaija_tui.cli import main
from tests.net.conftest import net  # noqa: F401


@pytest.fixture
def typing(monkeypatch, capsys):
    """Run a command with these lines, separated by bars, for its input. Gives all that was said."""

    def run(arguments, lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines.replace("|", "\n") + "\n"))
        assert main([*map(str, arguments), "--plain"]) == 0
        return capsys.readouterr().out

    return run
