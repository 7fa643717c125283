from contextlib import suppress
from itertools import repeat
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.net import address as reach
from mustamaija_tui.net.address import Address, parse_address, seat_token
from mustamaija_tui.net.invitation import new_invitation, read_invitation, secret_in
from mustamaija_tui.text.errors import Refusal

CODE = "k7m2-x9qp-4tf0-8hc1-3vbn-6rza-5gye"
PAGE_CODE = "s9c2-zkn3-03cp-7r0k"
GLOBAL_IPV6 = ("2001:4860::8888", 0, 0)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (f"192.168.1.5:7000/{CODE}", "ws://192.168.1.5:7000/"),
        (f"Mökki/{CODE}", "ws://mökki:5212/"),
        (f"[::1]:7000/{CODE}", "ws://[::1]:7000/"),
        (f"http://10.0.0.2:7000/{CODE}/", "ws://10.0.0.2:7000/"),
        (f"https://example.org/cards/{CODE}?from=chat", "wss://example.org:443/cards/"),
        (f"wss://example.org/{CODE}", "wss://example.org:443/"),
        (f"\ufeff To join: mustamaija join 10.0.0.2:1/{CODE}.\r\n", "ws://10.0.0.2:1/"),
        ("<10.0.0.2/K7M2 X9QP 4TFO 8HCl 3VBN 6RZA 5GYE>", "ws://10.0.0.2:5212/"),
    ],
)
def test_addresses_as_they_are_typed_and_pasted(text, url):
    address = parse_address(text)
    assert (address.socket_url, address.invitation) == (url, CODE)
    assert parse_address(str(address)) == address
    to_a_seat = address.seat_address("x" * 22)
    assert (parse_address(to_a_seat), seat_token(to_a_seat)) == (address, "x" * 22)


@pytest.mark.parametrize(
    "text",
    [
        f"http://10.0.0.2:5212/{PAGE_CODE}",
        f"http://10.0.0.2:5212/{PAGE_CODE}#seat={'x' * 22}",
        f"http://10.0.0.2:5212/{PAGE_CODE}#k7m2-x9qp-4tfw-8hcd",
        "10.0.0.2:5212/k7m2-x9qp-4tfw-8hcd",
    ],
)
def test_a_browsers_link_or_an_old_invitation_is_explained(text):
    with pytest.raises(Refusal, match=r"link for a browser, or .* older version"):
        parse_address(text)


@pytest.mark.parametrize(
    "text", ["", CODE, f"a:99999/{CODE}", f"ftp://a/{CODE}", f"[::1/{CODE}", f"a b/{CODE}"]
)
def test_what_is_no_address(text):
    with pytest.raises(Refusal, match="not the address of a table"):
        parse_address(text)


@pytest.mark.parametrize("text", ["10.0.0.2:5212", f"10.0.0.2/{CODE[:-1]}"])
def test_a_missing_invitation(text):
    with pytest.raises(Refusal, match="invitation's 28 characters"):
        parse_address(text)


@given(st.text() | st.text().map(lambda text: f"{text}/{CODE}"))
def test_any_text_is_an_address_or_a_refusal(text):
    with suppress(Refusal):
        assert isinstance(parse_address(text), Address)


def test_invitations_differ_and_read_back():
    invitations = {new_invitation(b"the same certificate") for _ in range(200)}
    assert len(invitations) == 200
    assert len(set("".join(map(secret_in, invitations)))) == 32
    assert all(read_invitation(invitation) == invitation for invitation in invitations)


@pytest.mark.parametrize(
    ("bound", "found", "shown", "who"),
    [
        ("127.0.0.1", ["192.168.1.5"], ["127.0.0.1"], "Only this machine"),
        ("10.0.0.2", ["8.8.8.8"], ["10.0.0.2"], "this machine's networks"),
        ("0.0.0.0", ["127.0.0.1", "8.8.8.8"], ["8.8.8.8"], "the internet"),
        ("::", [GLOBAL_IPV6, "10.0.0.2"], ["10.0.0.2", GLOBAL_IPV6[0]], "the internet"),
        ("::", [("fd00::7", 0, 0), ("fe80::1", 0, 2), ("::1", 0, 0)], ["fd00::7"], "networks"),
        ("0.0.0.0", [GLOBAL_IPV6, "10.0.0.2"], ["10.0.0.2"], "this machine's networks"),
        ("0.0.0.0", ["127.0.0.1"], ["127.0.0.1"], "is on no network"),
        (
            "0.0.0.0",
            ["172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "10.0.0.2", "192.168.1.5"],
            ["192.168.1.5", "10.0.0.2", "172.17.0.1"],
            "this machine's networks",
        ),
    ],
)
def test_who_can_reach_a_table(monkeypatch, bound, found, shown, who):
    with_adapters(monkeypatch, eth0=found)
    route_from(monkeypatch, OSError("there is no default route"))
    assert reach.guest_addresses(bound) == shown
    assert who in reach.who_can_reach(bound)


@pytest.mark.parametrize(
    ("other", "address", "routed"),
    [
        ("virbr0", "192.168.122.1", "10.0.0.23"),
        ("utun3", "10.8.0.2", "10.8.0.2"),
        ("WireGuard Tunnel", "192.168.9.2", "192.168.9.2"),
    ],
)
def test_the_home_network_comes_before_a_bridge_or_a_vpn(monkeypatch, other, address, routed):
    with_adapters(monkeypatch, **{other: [address], "wlan0": ["10.0.0.23"]})
    route_from(monkeypatch, (routed, 40000))
    assert reach.guest_addresses("0.0.0.0") == ["10.0.0.23", address]


@pytest.mark.parametrize(("address", "told"), [("172.28.3.9", True), ("192.168.1.5", False)])
def test_a_host_behind_wsls_own_network_is_told_so(monkeypatch, address, told):
    with_adapters(monkeypatch, eth0=[address])
    route_from(monkeypatch, (address, 40000))
    monkeypatch.setattr(reach.platform, "release", lambda: "5.15.1-microsoft-standard-WSL2")
    assert ("WSL" in reach.who_can_reach("0.0.0.0")) == told


def with_adapters(monkeypatch, **addresses):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in addresses.items()
    ]
    monkeypatch.setattr(reach.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(reach.platform, "release", lambda: "6.1")


def route_from(monkeypatch, answer):
    """No real socket is made."""
    fake = MagicMock()
    fake.socket().__enter__().getsockname.side_effect = repeat(answer)
    monkeypatch.setattr(reach, "socket", fake)
