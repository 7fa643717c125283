import socket

import pytest

from tests.net.tables import LOOPBACK, Network


@pytest.fixture
async def net(caplog, monkeypatch):
    """websockets only logs what goes wrong in a handler, so the log has to stay clean too."""
    create_server = socket.create_server

    def on_loopback_only(address, **options):
        assert address[0] == LOOPBACK
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", on_loopback_only)
    async with Network() as network:
        yield network
    failures = [r for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert [r.exc_info or r.message for r in failures if "keepalive" not in r.message] == []
