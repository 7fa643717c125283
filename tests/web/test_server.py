"""What the table's port gives to a browser, and what it does not."""

import pytest

from mustamaija_tui.net.invitation import new_page_code
from mustamaija_tui.net.server import Connection
from mustamaija_tui.text.language import current_language
from mustamaija_tui.web.document import document
from tests.net.tables import Client, token_of, until
from tests.positions import position
from tests.web.pages import Page, get

GAME = position("4C 9C QS / 5C 2H KD")


async def test_the_link_opens_however_a_message_mangled_it(net):
    server = await net.table(web=True)
    right = server.hosted.page_code
    page = await get(server, f"/{right}")
    assert page[0] == 200
    for path in (f"{right}/", f"{right}?from=chat", f"{right}.", f"{right}),", right.upper()):
        assert await get(server, f"/{path}") == page


async def test_any_other_address_gets_a_page_that_explains(net):
    server = await net.table(web=True)
    right = server.hosted.page_code
    for path, cause in (
        ("", "This link is not whole"),
        (right[:-1], "This link is not whole"),
        (f"{right}/../server.py", "This link is not whole"),
        (new_page_code(), "This link is mistyped, or its table is gone"),
        (server.hosted.invitation, "This address is for the join command"),
    ):
        status, body = await get(server, f"/{path}")
        assert (status, cause in body, right in body) == (404, True, False)
        assert server.hosted.invitation not in body


async def test_a_table_that_is_not_for_browsers_says_so_and_serves_none(net):
    server = await net.table()
    assert "not open to browsers" in (await get(server, f"/{server.hosted.page_code}"))[1]
    client = Client(await net.socket(server, "?page"))
    await client.send("open", code=server.hosted.page_code)
    assert await client.farewell() == "malformed"


@pytest.mark.parametrize(
    ("peer", "headers", "served"),
    [
        ("127.0.0.1", "", True),
        ("192.168.1.7", "", True),
        ("fd00::7", "", True),
        ("100.64.0.7", "", True),
        ("8.8.8.8", "", False),
        ("::ffff:8.8.8.8", "", False),
        ("2001:4860::8888", "", False),
        ("8.8.8.8", "X-Forwarded-Proto: https", False),
        ("127.0.0.1", "X-Forwarded-For: 8.8.8.8", False),
        ("127.0.0.1", "X-Forwarded-For: 8.8.8.8|X-Forwarded-Proto: https", True),
    ],
)
async def test_a_page_is_served_only_where_nobody_on_the_internet_can_read_it(
    net, monkeypatch, peer, headers, served
):
    """The connections are all on the loopback address, and only claim to come from the peer."""
    server = await net.table(web=True, game=GAME)
    monkeypatch.setattr(Connection, "remote_address", (peer, 50000))
    given = dict(header.split(": ") for header in headers.split("|") if header)
    lines = "".join(f"{name}: {value}\r\n" for name, value in given.items())
    code = server.hosted.page_code
    status, body = await get(server, f"/{code}", lines)
    assert (status == 200, "not served over the internet" in body) == (served, not served)

    page = Page(await net.socket(server, "?page", additional_headers=given))
    await page.send("open", code=code, kept={"token": token_of(0)})
    await page.read()
    assert bool(page.values("pick")) == served
    assert (await net.guest(server, token=token_of(1))).seats == (1,)


@pytest.mark.parametrize(
    ("origin", "headers", "served"),
    [
        # nginx's documented setup for WebSockets says nothing of the browser.
        ("http://cards.example.org", {}, False),
        ("https://cards.example.org", {}, True),
        # Rootless Docker makes every browser come from the container's own network.
        ("http://8.8.8.8:5212", {}, False),
        ("http://[2001:4860::8888]:5212", {}, False),
        ("http://192.168.1.5:5212", {}, True),
        ("http://[fd00::7]:5212", {}, True),
        # Traefik.
        ("https://example.org", {"X-Forwarded-For": "8.8.8.8", "X-Forwarded-Proto": "wss"}, True),
        ("http://example.org", {"X-Forwarded-For": "8.8.8.8", "X-Forwarded-Proto": "ws"}, False),
        # A proxy that claims TLS for every request, and one that reveals a distant browser.
        ("http://example.org", {"X-Forwarded-Proto": "https"}, False),
        ("http://localhost:5212", {"X-Forwarded-For": "8.8.8.8"}, False),
        ("http://localhost:5212", {}, True),
        ("http://kitchen.local:5212", {}, True),
        ("http://kitchen.local.example.org", {}, False),
        ("null", {}, False),
        ("http://[", {}, False),
    ],
)
async def test_the_browsers_origin_decides_whatever_is_in_between(net, origin, headers, served):
    """The connections are all on the loopback address, and only carry a proxy's headers."""
    server = await net.table(web=True, game=GAME)
    page = Page(await net.socket(server, "?page", origin=origin, additional_headers=headers))
    await page.send("open", code=server.hosted.page_code, kept={"token": token_of(0)})
    await page.read()
    assert bool(page.values("pick")) == served
    assert ("not served over the internet" in page.text) == (not served)


async def test_behind_a_proxy_the_link_may_have_a_folder(net):
    server = await net.table(web=True)
    assert (await get(server, f"/cards/{server.hosted.page_code}"))[0] == 200


async def test_the_invitation_opens_no_page(net):
    server = await net.table(web=True)
    page = await Page.open(net, server, server.hosted.invitation)
    assert (await page.farewell())[1] == "stop"


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("fi-FI,en;q=0.8", "fi"), ("sv, FI;q=0.5", "fi"), ("fil, en", "en"), ("", "en")],
)
async def test_the_page_is_in_the_browsers_language(net, accepted, language):
    server = await net.table(web=True)
    _, body = await get(server, f"/{server.hosted.page_code}", f"Accept-Language: {accepted}\r\n")
    assert f'lang="{language}"' in body
    assert ("Yhdistetään" in body) == (language == "fi")
    assert current_language() == "en"


async def test_a_page_of_an_earlier_table_is_told_to_ask_for_a_new_link(net):
    page = await Page.open(net, await net.table(web=True), new_page_code())
    assert await page.farewell() == (
        "Q That table is no longer there. Ask the host for a new link.",
        "stop",
    )


async def test_a_closed_table_says_so_with_no_button_and_is_tried_again(net):
    server = await net.table(web=True, game=GAME)
    page = await Page.open(net, server, token=token_of(0), language="fi")
    await server.close()
    words, then = await page.farewell()
    assert ("tarvitset uuden linkin" in words, then) == (True, "retry")
    assert "<button" not in page.parts["stage"]


async def test_at_the_limit_a_reopened_link_replaces_its_page_and_a_player_gets_in(net):
    server = await net.table(web=True, game=GAME, limits={"browsers": 1})
    old = await Page.open(net, server, token=token_of(0))
    await old.sees("Your lead")
    new = await Page.open(net, server, token=token_of(0))
    await new.sees("Your lead")
    assert "joined this table from somewhere else" in (await old.farewell())[0]
    assert "no room for more browsers" in (await (await Page.open(net, server)).farewell())[0]
    await (await Page.open(net, server, token=token_of(1))).sees("Player 1 to lead")
    await new.tap("pick", "4C")
    await new.until(lambda: new.picked == ["4C"])


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        (['{"type": "tap", "command": "' + "x" * 150 + '"}'] * 60, "too many messages"),
        (["["], "malformed"),
        (['{"type": "tap", "command": "' + "x" * 9000 + '"}'], ""),
    ],
)
async def test_a_flood_or_nonsense_ends_that_page_only(net, messages, cause):
    limits = {"bytes_at_once": 10_000, "bytes_per_second": 0}
    server = await net.table(web=True, game=GAME, limits=limits)
    page, other = [await Page.open(net, server, token=token_of(seat)) for seat in (0, 1)]
    await page.sees("Your lead")
    for message in messages:
        await page.socket.send(message)
    assert cause in (await page.farewell())[0]
    await until(lambda: server.room.away().keys() == {0})
    await other.sees("Player 1 is away.")


def test_the_page_has_no_selector_that_firefox_115_lacks():
    assert b":has(" not in document().body
