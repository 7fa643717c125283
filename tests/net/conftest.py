import pytest

from tests.net.tables import Network


@pytest.fixture
async def net(caplog):
    """websockets only logs what goes wrong in a handler, so the log has to stay clean too."""
    async with Network() as network:
        yield network
    failures = [r for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert [r.exc_info or r.message for r in failures if "keepalive" not in r.message] == []
