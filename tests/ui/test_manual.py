"""Keys and buttons that the manual names, and that no other test of the screen presses."""

from mustamaija_tui.net.address import Address
from tests.net.tables import LoopbackServer
from tests.positions import position
from tests.ui.driver import sitting_at
from tests.ui.network.test_screens import GAME, INVITATION, PAGE_CODE, hosting


async def test_an_editors_terminal_has_other_keys_for_those_that_it_keeps():
    async with hosting(game=GAME) as (person, _server):
        await person.wait_for("Your lead")
        for spare, kept in ((":", "ctrl+p"), ("?", "f1"), (",", "f3"), ("@", "f5")):
            opened = []
            for key in (spare, kept):
                table = person.app.screen
                await person.press(key)
                await person.wait_until(lambda table=table: person.app.screen is not table)
                opened.append(type(person.app.screen))
                await person.press("escape")
            assert opened[0] is opened[1]


async def test_swapping_seats_gives_everyone_the_previous_seats_hand():
    game = position("2C / 3D / 9C QS", "lead 2C", "take").resign(1)
    async with sitting_at(game, "human", "human", "human") as (person, table):
        await person.wait_for("Swap seats")
        await person.press("s")
        await person.wait_until(lambda: not table.game.over)
        first, second, third = game.start.hands
        assert table.game.start.hands == (third, first, second)


async def test_a_host_on_two_networks_shows_and_copies_either_address(monkeypatch):
    addresses = [
        Address(host, 5212, INVITATION, page_code=PAGE_CODE) for host in ("192.168.1.5", "10.0.0.2")
    ]
    monkeypatch.setattr(LoopbackServer, "addresses", addresses)
    async with hosting(game=GAME, web=True) as (person, _server):
        await person.wait_for("Your lead")
        await person.press("f5")
        assert str(addresses[0]) in person.text
        await person.click("Another address")
        await person.click("Copy")
        assert addresses[1].link in person.app.clipboard
        await person.click("QR code")
        assert "Scan with a phone's camera" in person.text
        assert "█" in person.text
