import pytest

from mustamaija_tui.bots import core
from tests.platforms import needs_compiler

collect_ignore = [] if core.is_compiled() else ["test_native.py", "test_reading.py"]


@pytest.fixture(params=[pytest.param("compiled", marks=needs_compiler), "python"])
def either_core(request, monkeypatch):
    monkeypatch.setattr(core, "is_compiled", lambda: request.param == "compiled")
