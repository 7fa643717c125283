"""Guests in headless Chromium, by clicks and taps."""

from dataclasses import replace

import pytest

from mustamaija_tui.net.host import host
from tests.net.browser import DESKTOP, PHONE, Visitor, chromium, guest_programs
from tests.net.tables import until
from tests.positions import position

pytest.importorskip("textual_serve")


@pytest.fixture
async def browser():
    async with chromium() as launched:
        yield launched


@pytest.fixture
def rigged(monkeypatch):
    """The first deal is an ending, in which the computer leads a club that can be beaten."""
    deal = host.new_game
    game = position("9C 9H / 5C QS", "lead 5C", leader=1)
    monkeypatch.setattr(host, "new_game", lambda *a, **k: replace(deal(*a, **k), game=game))


async def test_a_game_by_clicks_with_a_reload_in_the_middle(net, browser, rigged, home, tmp_path):
    server = await net.table("human casual", web=True)
    visitor = await Visitor.open(browser, server.own_address.link, DESKTOP)
    await visitor.page.get_by_label("Your name").fill("<b>Äijä</b>")
    await visitor.page.screenshot(path=tmp_path / "welcome.png")
    await visitor.page.get_by_text("Take a seat").click()
    await visitor.wait_for("<b>Äijä</b>")
    server.host.start()
    await visitor.wait_for("Your answer")

    await visitor.page.reload()
    await until(lambda: sum(url.startswith("ws") for url in visitor.urls) == 2)
    await visitor.click("Cheapest defence", visitor.shows("Every card is beaten"))
    await visitor.page.screenshot(path=tmp_path / "table.png")
    await visitor.click("Send", visitor.shows("Your lead"))
    await visitor.click("Whole suit", visitor.shows("You will lead ♥9"))
    await visitor.click("Send", visitor.shows("Play again"))
    assert server.host.table.game.state.loser == 1

    # Keys for the menu, the settings, the palette, the replay and the review lead nowhere.
    for key in ("F4", "F3", "Control+p", "r", "v", "F2"):
        await visitor.page.keyboard.press(key)
    await visitor.wait_for("Peli päättyi")
    await visitor.page.keyboard.press("F2")
    await visitor.wait_for("Play again")
    assert not any(word in visitor.text for word in ("Menu", "Settings", "Replay", "Review"))
    assert not (home / "settings.toml").exists()

    await visitor.click("Quit", lambda: not guest_programs())
    await visitor.page.get_by_text("You have left the table.").wait_for()
    assert visitor.errors == []
    assert {url.split("/")[2] for url in visitor.urls} == {server.own_address.machine}


async def test_a_phone_held_either_way_in_finnish(net, browser, rigged, tmp_path):
    server = await net.table("human casual", web=True)
    visitor = await Visitor.open(browser, server.own_address.link + "/", PHONE, "fi-FI")
    await visitor.page.screenshot(path=tmp_path / "welcome.png")
    await visitor.page.get_by_text("Istu pöytään").tap()
    await visitor.wait_for("Odotetaan pelin alkua.")
    server.host.start()
    await visitor.click("│9♣", visitor.shows("Kaikki on kaadettu"))
    await visitor.page.screenshot(path=tmp_path / "upright.png")
    sizes = [(visitor.screen.columns, visitor.screen.lines)]

    await visitor.page.set_viewport_size({"width": 750, "height": 342})
    await until(lambda: visitor.screen.lines < 28 and "Pelaa" in visitor.text)
    await until(lambda: visitor.lines[0].index("Lopeta") > visitor.screen.columns - 10)
    await visitor.page.screenshot(path=tmp_path / "sideways.png")
    await visitor.click("Pelaa", lambda: len(server.host.table.game.steps) > 1)
    sizes.append((visitor.screen.columns, visitor.screen.lines))
    assert server.host.table.game.moves[1].pairs
    assert all(columns >= 80 and lines >= 24 for columns, lines in sizes)

    await server.close()
    await visitor.page.get_by_text("Isäntä sulki pöydän.").wait_for()
    assert not guest_programs()
