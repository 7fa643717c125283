import pytest

from mustamaija_tui.bots import core


@pytest.fixture(params=["compiled", "python"])
def either_core(request, monkeypatch):
    assert core.is_compiled(), "these tests need a C compiler when the project is installed"
    monkeypatch.setattr(core, "is_compiled", lambda: request.param == "compiled")
