"""An error is planted in one guest's connection, and the table must play on."""

import pytest

from mustamaija_tui.engine.notation import parse_move
from tests.net.tables import ended, notices, token_of, until
from tests.positions import position, random_game
from tests.web.pages import Page, get

GAME = position("4C 9C 3D QS / 5C 10C 2H KD")
TOLD = "An unexpected error at the host ended your connection."


def fail(*_arguments, **_options):
    raise ZeroDivisionError("planted")


async def hosts_place(server):
    host = server.room.admit(server.hosted.own_token, watch=True)
    host.heard = []
    host.listener = host.heard.append
    return host


async def assert_reported(host, home):
    details = home / "cache" / "last-error.txt"
    await until(lambda: any(str(details) in notice for notice in notices(host)))
    assert "ZeroDivisionError: planted" in details.read_text()
    details.unlink()


@pytest.mark.parametrize(
    "broken",
    [
        "mustamaija_tui.web.tab.Tab._obey",
        "mustamaija_tui.net.visit.Visit.look",
        "mustamaija_tui.sitting.talk.Talk.follow",
    ],
)
async def test_a_page_is_told_and_the_others_play_on(net, home, monkeypatch, broken):
    server = await net.table(web=True, game=GAME)
    host = await hosts_place(server)
    other = await net.guest(server, token=token_of(0))
    page = await Page.open(net, server, token=token_of(1))
    with monkeypatch.context() as planted:
        planted.setattr(broken, fail)
        await page.tap("sound", "off")
        other.send(parse_move("lead 4C"))
        words, _then = await page.farewell()
    assert TOLD in words and "Back to the table" in words
    await assert_reported(host, home)
    await until(lambda: other.view.table)
    await (await Page.open(net, server, token=token_of(1))).sees("Your answer")
    assert not (other.stopped or other.connection_trouble)


async def test_a_terminal_is_told_though_another_guests_move_set_the_error_off(net, home):
    server, leader, defender = await net.playing(GAME)
    host = await hosts_place(server)
    server.room.seated()[1].listener = fail
    leader.send(parse_move("lead 4C"))
    assert (await ended(defender)).words().startswith(TOLD)
    await assert_reported(host, home)
    await until(lambda: leader.view.table)
    assert not (leader.stopped or leader.connection_trouble)


async def test_a_review_that_fails_on_its_thread_ends_only_its_page(net, home, monkeypatch):
    server = await net.table(web=True, game=random_game(1, seats=2))
    host = await hosts_place(server)
    page = await Page.open(net, server, token=token_of(0))
    monkeypatch.setattr("mustamaija_tui.coach.analysis.Analysis.judge", fail)
    await page.tap("review")
    assert TOLD in (await page.farewell())[0]
    await assert_reported(host, home)


async def test_a_document_that_cannot_be_made_is_reported(net, home, monkeypatch, caplog):
    server = await net.table(web=True)
    host = await hosts_place(server)
    monkeypatch.setattr("mustamaija_tui.web.server.document", fail)
    caplog.set_level("CRITICAL", "mustamaija_tui.net")
    assert (await get(server, f"/{server.hosted.page_code}"))[0] == 500
    await assert_reported(host, home)


async def test_an_error_at_the_hosts_own_place_is_not_hidden(net):
    server = await net.table(game=GAME)
    (await hosts_place(server)).listener = fail
    with pytest.raises(ZeroDivisionError):
        server.room.table.play(0, parse_move("lead 4C"))
    server.room.close()
