"""A table, tickets and a browser's store, as the last release of protocol 2 saved them."""

import json
import shutil
from urllib.parse import urlsplit

import pytest

from mustamaija_tui.net.remote import join_table
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.hosted_tables import saved_tables
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.text.errors import Refusal
from tests.net.tables import until
from tests.storage.test_tables import SAMPLES
from tests.web.pages import Page, get

OLD = SAMPLES / "protocol-2"
BROWSER = json.loads((OLD / "browser.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def old_tickets(home):
    (home / "tickets").mkdir(parents=True)
    for path in OLD.glob("ticket-*.json"):
        shutil.copy(path, home / "tickets")


async def reopened(net, home, sample=OLD / "table-in-a-game.json"):
    """The sample's table, on another port than the one in the tickets."""
    (home / "tables").mkdir()
    shutil.copy(sample, home / "tables")
    (file,), _damaged = saved_tables()
    file.hosted.port = 0
    return await net.table(file=file)


async def test_terminals_get_their_seats_game_and_score_by_their_old_tickets(net, home):
    server = await reopened(net, home)
    saved = json.loads((OLD / "table-in-a-game.json").read_text(encoding="utf-8"))["record"]
    for seat, name in ((1, "Eero"), (0, "Aino"), (1, "Eero")):
        guest = await net.adopt(await join_table(str(server.own_address), name))
        await until(lambda guest=guest: guest.started)
        assert guest.seats == (seat,)
        assert [str(turn.move) for turn in guest.view.history] == saved["moves"]
        assert list(guest.score.losses) == saved["match"]["losses"]
        guest.leave()


@pytest.mark.parametrize("part", ["path", "fragment"])
async def test_a_phone_gets_its_seat_at_the_link_that_it_had(net, home, part):
    """The link's fragment is the old invitation, which used to open the page too."""
    server = await reopened(net, home)
    code = getattr(urlsplit(BROWSER["link"]), part).lstrip("/")
    assert (await get(server, f"/{code}"))[0] == 200
    await Page.open(net, server, code, **BROWSER["kept"])
    assert list(server.room.seated()) == [2]


async def test_the_new_invitation_is_saved_at_once_and_the_old_one_is_explained(net, home):
    server = await reopened(net, home)
    await server.close()
    (file,), _damaged = saved_tables()
    assert file.hosted.invitation == server.hosted.invitation
    with pytest.raises(Refusal, match="older version"):
        await join_table(latest_ticket().address, "Aino")


async def test_a_game_that_the_guest_has_is_not_put_in_the_history_again(net, home):
    server = await reopened(net, home, OLD / "table-between-games.json")
    guest = await net.adopt(await join_table(str(server.own_address), "Aino"))
    await until(lambda: guest.started)
    assert (guest.view.phase, stored_games()) == ("over", [])


async def test_another_table_is_not_told_an_old_token(net):
    old = json.loads((OLD / "ticket-aino.json").read_text(encoding="utf-8"))
    server = await net.table()
    guest = await net.adopt(await join_table(str(server.own_address), "Aino"))
    assert old["token"] not in repr([guest.ticket, server.hosted])
    assert guest.ticket.kept == 0


async def test_a_table_of_format_2_reopens_with_the_invitation_that_it_had(net, home):
    sample = SAMPLES / "table-2.json"
    server = await reopened(net, home, sample)
    saved = json.loads(sample.read_text(encoding="utf-8"))["table"]
    assert server.hosted.invitation == saved["invitation"]
    assert (await net.guest(server, token=saved["holders"]["1"]["token"])).seats == (1,)
