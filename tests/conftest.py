import signal

import pytest
from hypothesis import HealthCheck, settings

from mustamaija_tui.text.language import set_language

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A run started in the background ignores SIGINT, and so would the programs that it interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own empty home folder, in English, on a capable terminal."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MUSTAMAIJA_HOME", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "TEXTUAL_ANIMATIONS"):
        monkeypatch.delenv(name, raising=False)
    set_language("en")
    return folder


@pytest.fixture(autouse=True)
def no_unexpected_error(tmp_path):
    """A table survives an error in a guest's connection, so only the error file tells of one.

    A test that plants an error takes the file away once it has read it.
    """
    yield
    assert [path.read_text() for path in tmp_path.rglob("last-error.txt")] == []
