"""Pages at an open table: a latecomer, going home, polls and a shared phone."""

import re

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.hosted_tables import Holder
from tests.net.tables import token_of, until, votes
from tests.net.test_headless import headless
from tests.positions import position
from tests.web.pages import Page
from tests.web.scenes import THROWN_AWAY

THREE = position("4C 9C / 5C 2H / QS 7D")
TWO = position("4C 9C 3D / 5C 2H QS")


async def choose_in_menu(page, label):
    pattern = f'data-command="(\\w+)" value="([^"]*)"[^>]*>{label}<'
    await page.until(lambda: re.search(pattern, page.parts["menu"]))
    await page.tap(*re.search(pattern, page.parts["menu"]).groups())


async def say_who(page, name):
    await page.sees(f"I am {name}")
    pattern = f'data-command="(\\w+)" value="([^"]*)"[^>]*>I am {name}<'
    await page.tap(*re.search(pattern, page.parts["stage"]).groups())


async def shared(net, server):
    """The page of seat 0, which Player 2 shares."""
    page = await Page.open(net, server, token=token_of(0))
    await choose_in_menu(page, "Share this phone")
    await say_who(page, "Player 2")
    await until(lambda: server.room.present() == {0, 1})
    return page


async def test_a_latecomer_keeps_their_place_in_line_through_a_reload(net):
    server = await net.table("human human casual", web=True, game=THREE.resign(2), target=2)
    players = [await net.guest(server, token=token_of(seat)) for seat in (0, 1)]
    page = await Page.open(net, server)
    await page.sees("Join at the next deal")
    await page.tap("sit", "Serkku")
    await page.sees("you take the seat of Fox, with its 1 loss.")
    again = await Page.open(net, server, **page.kept)
    await again.sees("you take the seat of Fox")
    for player in players:
        player.request("again")
    await again.until(lambda: again.values("pick"))
    assert "Serkku" in again.parts["bar"]


async def test_a_page_that_has_gone_home_does_not_sit_down_again_by_itself(net):
    server = await net.table(web=True, game=position("4C 9C / 5C QS", leader=1))
    page = await Page.open(net, server, token=token_of(0))
    await choose_in_menu(page, "Go home")
    await page.until(lambda: page.values("yes"))
    await page.tap("yes")
    await page.sees("You have given up your seat.")
    woken = await Page.open(net, server, **page.kept)
    await woken.sees("Back to the table")
    assert not server.room.seated()


async def test_a_poll_leaves_the_moves_buttons_and_a_picked_card(net):
    server = await net.table(web=True, game=TWO)
    page = await Page.open(net, server, token=token_of(0))
    other = await net.guest(server, token=token_of(1))
    before_the_poll = page.frame["position"]
    other.request("resign")
    await page.sees("Player 2 wants to resign, which ends the game. Agree? (30 s)")
    await page.tap("pick", "4C", position=before_the_poll)
    await page.commit()
    await until(lambda: server.room.table.game.moves)
    await page.tap("agree", *page.values("agree"))
    await page.sees("Player 2 resigned.")


@pytest.mark.parametrize("has_screen", [True, False])
async def test_two_people_share_a_phone_with_one_tap_each_way(net, has_screen):
    if has_screen:
        server = await net.table(web=True, game=TWO)
    else:
        server, _said, _task = await headless(net, web=True, game=TWO)
    page = await shared(net, server)
    for name, move in (("Player 1", "lead 4C"), ("Player 2", "take")):
        await page.sees(f"Pass the phone to {name}.")
        assert not re.search("card |chip ", page.parts["log"] + page.parts["menu"])
        assert page.values("pick") == []
        await say_who(page, name)
        await page.until(lambda: page.values("send"))
        server.room.table.play(server.room.table.game.state.to_move, parse_move(move))


@pytest.mark.parametrize("next_game", [False, True])
async def test_whoever_takes_the_phone_is_read_the_missed_moves_of_this_game_only(net, next_game):
    server = await net.table(web=True, game=position("4C / 5C QS"), target=2)
    page = await shared(net, server)
    await say_who(page, "Player 1")
    await page.until(lambda: page.values("send"))
    server.room.table.play(0, parse_move("lead 4C"))
    if next_game:
        await page.until(lambda: page.values("again"))
        await page.tap("again")
        await until(lambda: not server.room.table.game.over)
    page.said.clear()
    await page.tap("show", "1")
    await page.until(lambda: token_of(1) in page.parts["menu"])
    assert ("Player 1 leads 4 of clubs" in " ".join(page.said)) != next_game


async def test_sharing_is_approved_once_and_never_takes_a_seat_from_its_own_phone(net):
    game = position("4C 9C / 5C 2H / QS 7D", leader=2)
    server = await net.table("human human human", web=True, game=game)
    third = await net.guest(server, token=token_of(2))
    page = await Page.open(net, server, token=token_of(0))
    await choose_in_menu(page, "Share this phone")
    await say_who(page, "Player 2")
    await page.sees("The other players can also agree")
    assert token_of(1) not in "".join(page.log)
    await votes(third, True)
    await page.until(lambda: "5C" in page.values("pick"))

    own_phone = await Page.open(net, server, token=token_of(1))
    await say_who(page, "Player 1")
    await choose_in_menu(page, "Pass the phone to Player 2")
    await page.sees("That seat is being played on another device.")
    await own_phone.socket.close()
    await until(server.room.away)
    await choose_in_menu(page, "Pass the phone to Player 2")
    await say_who(page, "Player 2")
    await page.until(lambda: "5C" in page.values("pick"))

    reloaded = await Page.open(net, server, **page.kept)
    await reloaded.sees("Who has the phone?")
    assert server.room.present() == {0, 1, 2}


async def test_a_refused_borrower_sees_no_cards_and_the_owners_name_gives_the_phone_back(net):
    server = await net.table(
        "human human human casual", web=True, game=position("4C / 5C / QS / 2D", leader=2)
    )
    third = await net.guest(server, token=token_of(2))
    page = await Page.open(net, server, token=token_of(0))
    await choose_in_menu(page, "Share this phone")
    await say_who(page, "Player 2")
    await votes(third, False)
    await page.sees("did not give you the seat")
    await page.tap("sit", "player 1")
    await page.until(lambda: page.values("pick") == ["4C"])
    assert page.kept["borrowers"] == []
    assert token_of(1) not in "".join(page.log)


async def test_one_tap_makes_everyone_on_a_phone_ready(net):
    server = await net.table(web=True, game=position("4C 9C / 5C QS", leader=1))
    page = await shared(net, server)
    server.room.table.grant("resign", [0])
    await page.sees("Play again")
    await page.tap("again")
    await until(lambda: server.hosted.games == 2)


async def test_a_player_with_no_name_can_give_one_during_the_game(net):
    server = await net.table(web=True, game=TWO)
    page = await Page.open(net, server, token=token_of(0))
    await page.until(lambda: "Change name" in page.parts["menu"])
    await page.tap("sit", "Aino")
    await page.until(lambda: "Aino" in page.parts["bar"])
    assert "Change name" not in page.parts["menu"]
    assert server.hosted.holders[0] == Holder(token_of(0), "Aino")


async def test_an_open_review_outlasts_the_next_game_and_no_undo_is_offered_after_one(net):
    game = position("3D QS / KD 2C", *THROWN_AWAY)
    server = await net.table(web=True, game=game, allows_undo=True)
    page = await Page.open(net, server, token=token_of(0))
    other = await net.guest(server, token=token_of(1))
    assert "Undo" not in page.parts["menu"]
    await page.tap("review")
    await page.until(lambda: "Better" in page.parts["review"])
    await page.tap("again")
    other.request("again")
    await until(lambda: server.hosted.games == 2)
    server.room.table.grant("resign", [1])
    await page.sees("Player 2 resigned.")
    assert "Better" in page.parts["review"]


async def test_a_spectator_is_offered_no_seat_at_a_full_table(net):
    server = await net.table(web=True)
    for _seat in range(2):
        await net.guest(server)
    page = await Page.open(net, server, watch=True)
    await page.sees("You are watching.")
    assert page.values("sit") == []


async def test_a_headless_hosts_log_keeps_its_language(net):
    server, said, _task = await headless(net, seats="human casual", web=True)
    page = await Page.open(net, server, language="fi")
    await page.tap("sit", "Aino")
    await until(lambda: "Game 1 begins." in said)
    await page.socket.close()
    await until(server.room.away)
    other = await Page.open(net, server, language="fi")
    await other.tap("sit", "Aino")
    await until(lambda: any("Someone asks for the seat of Aino" in line for line in said))
    assert "Aino is at the table." in said
