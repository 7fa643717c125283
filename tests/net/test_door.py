"""What the table's port gives to a browser, and what it does not."""

import asyncio
import json

import psutil
import pytest
from websockets import ConnectionClosed

from mustamaija_tui.net.address import new_invitation
from mustamaija_tui.net.web import page
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import current_language
from tests.net.browser import guest_programs
from tests.net.processes import Processes
from tests.net.tables import LOOPBACK, Client, token_of, until
from tests.positions import position

pytest.importorskip("textual_serve")


async def get(server, path, headers=""):
    reader, writer = await asyncio.open_connection(LOOPBACK, server.hosted.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\n{headers}\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return int(head.split()[1]), body


def terminal(invitation, details=None):
    details = details or f"token={token_of(0)}&language=en"
    return f"{invitation}/terminal/{details}?width=100000&height=24"


async def drawn(socket, text):
    seen = b""
    while text.encode() not in seen:
        seen += await socket.recv()
    return seen


async def farewell(socket):
    return await Client(socket).farewell()


async def test_only_the_page_and_its_three_files_are_served(net):
    server = await net.table(web=True, limits={"wrong_try_wait": 0})
    right, wrong = server.hosted.invitation, new_invitation()
    for name in ("", "/", "?from=chat", "/textual.js", "/xterm.css", "/mono.ttf"):
        assert (await get(server, f"/{right}{name}"))[0] == 200
        assert await get(server, f"/{wrong}{name}") == (404, b"")
    for path in ("", "static/js/textual.js", f"{right}/..", f"{right}/../server.py", f"{right}/js"):
        assert await get(server, f"/{path}") == (404, b"")


async def test_nothing_is_served_unless_browsers_are_allowed(net):
    server = await net.table()
    assert await get(server, f"/{server.hosted.invitation}") == (404, b"")
    socket = await net.socket(server, terminal(server.hosted.invitation))
    await socket.send(json.dumps(["stdin", "a"]))
    assert await farewell(socket) == "malformed"


async def test_wrong_links_are_slowed_too(net):
    server = await net.table(web=True, limits={"wrong_try_wait": 3600})
    await get(server, f"/{new_invitation()}")
    assert (await get(server, f"/{server.hosted.invitation}"))[0] == 404


@pytest.mark.parametrize(
    ("accepted", "word"),
    [("fi-FI,en;q=0.8", "Istu"), ("sv, FI;q=0.5", "Istu"), ("fil, en", "Take"), ("", "Take")],
)
async def test_the_page_is_in_the_browsers_language(net, accepted, word):
    server = await net.table(web=True)
    _, body = await get(server, f"/{server.hosted.invitation}", f"Accept-Language: {accepted}\r\n")
    assert word in body.decode()
    assert current_language() == "en"


async def test_no_process_starts_for_a_wrong_or_surplus_visitor(net, monkeypatch):
    monkeypatch.delattr(asyncio, "create_subprocess_exec")
    server = await net.table(web=True, limits={"wrong_try_wait": 0, "browsers": 0})
    right = server.hosted.invitation
    for path, code in (
        (terminal(new_invitation()), "wrong_invitation"),
        (terminal(right, "token=short&language=en"), "malformed"),
        (terminal(right, f"token={token_of(0)}&language=..%252F"), "malformed"),
        (terminal(right), "too_many_browsers"),
    ):
        assert await farewell(await net.socket(server, path)) == code


async def test_a_full_table_is_told_to_the_page(net):
    server = await net.table(web=True, game=position("4C / QS"))
    path = terminal(server.hosted.invitation, f"token={token_of(5)}&language=en")
    assert await farewell(await net.socket(server, path)) == "table_full"


async def test_nonsense_from_a_browser_ends_its_process_only(net):
    server = await net.table(web=True, game=position("4C / QS"))
    socket = await net.socket(server, terminal(server.hosted.invitation))
    await drawn(socket, "Your lead")
    (program,) = guest_programs()
    assert program.environ()["COLUMNS"] == "240"
    assert server.hosted.invitation not in " ".join(program.cmdline())

    await socket.send("[")
    with pytest.raises(ConnectionClosed):
        await drawn(socket, "never drawn")
    await until(lambda: 0 in server.host.table.away)
    assert not guest_programs()


async def test_a_browsers_process_does_not_outlive_a_killed_host(net, tmp_path):
    with Processes(tmp_path) as processes:
        host, address = processes.host("--port", 0, "--web")
        socket = await net.socket(address, terminal(address.invitation))
        await drawn(socket, "Waiting")
        (program,) = psutil.Process(host.pid).children()
        host.kill()
    await until(lambda: not guest_programs([program]))


async def test_without_the_extra_the_host_is_told_how_to_get_it(net, monkeypatch):
    monkeypatch.setattr(page, "find_spec", lambda _name: None)
    with pytest.raises(Refusal, match=r"pip install .*\[web\]"):
        await net.table(web=True)
