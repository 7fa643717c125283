"""Hosting and joining on the screen. The other players are guests with no screen."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import Mock

import pytest
import segno
from textual import events

from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.host import open_table
from mustamaija_tui.net.server import Server
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.hosted_tables import saved_tables
from mustamaija_tui.storage.record import Match, new_game_id
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.ui.network.host import HostLobby
from mustamaija_tui.ui.network.host_setup import HostScreen
from mustamaija_tui.ui.network.join import JoinScreen
from mustamaija_tui.ui.network.lobby import LobbyScreen
from tests.net.tables import (
    LOOPBACK,
    LoopbackServer,
    ended,
    names,
    notices,
    table_file,
    token_of,
    until,
    votes,
)
from tests.positions import position
from tests.ui.driver import SETTINGS, using
from tests.web.pages import Page

GAME = position("4C 9C QS / 5C 2H KD")
INVITATION = "k7m2-x9qp-4tfw-8hcd-3vbn-6rza-5gye"
PAGE_CODE = "s9c2-zkn3-03cp-7r0k"
ODD_NAMES = ["[bold]x[/]", "李" * 30, "\x1b[31mÄijä"]


def shown_address(person):
    return re.search(r"mustamaija join (\S+)", person.text)[1]


async def turn(person, label):
    """Click the arrow that gives the choice its next value."""
    _x, y = person.find(label)
    await person.click((person.lines[y].rindex("▸"), y))


@asynccontextmanager
async def hosting(language="en", **options):
    file = table_file(own_token=token_of(0), **options)
    file.hosted.holders.setdefault(0, table_file(game=GAME).hosted.holders[0])
    server = LoopbackServer(file)
    host = await open_table(server, SETTINGS)
    async with using(lambda: HostLobby(host), language=language) as person:
        yield person, server


@asynccontextmanager
async def visiting(net, server, language="en", **who):
    guest = await net.guest(server, **who)
    async with using(lambda: LobbyScreen(Sitting.at(guest)), language=language) as person:
        yield person


async def test_hosting_by_keys(net):
    async with using() as person:
        await person.press("n")
        await person.type("Aino")
        await person.press(*["down"] * 4, "right", "down", "down", "0", "down", "down", "enter")
        await person.wait_for("Only this machine can reach the table.")
        await person.press("enter")
        assert "A seat is still open" in person.text

        guest = await net.guest(shown_address(person), "Eino")
        await person.wait_for("at the table")
        assert "A seat is still open" not in person.text
        await person.press("enter")
        await person.wait_for("Your lead", "Eino to lead")
        assert names(guest) == ["Aino", "Eino"]

        await person.press("f4")
        assert "Close the table for everyone?" in person.text
        await person.press("y")
        assert (await ended(guest)).code == "closed"
        with pytest.raises(Refusal, match="No table is open"):
            await net.guest(guest.ticket.address)


async def test_setting_up_and_starting_by_clicks(net, monkeypatch):
    monkeypatch.setattr("mustamaija_tui.net.options.DEFAULT_PORT", 0)
    async with using() as person:
        await person.click("Network and other games")
        await person.click("Host a network game")
        await turn(person, "Reachable from")
        await turn(person, "Hints")
        await person.click("Seats and rules")
        await turn(person, "Seats  ")
        await person.click("Done")
        assert "People: 2. Computer players: 1. Rules: Traditional." in person.text
        await person.click("Open the table")
        await person.wait_for("Hints are allowed.")
        await person.click("Copy")
        assert shown_address(person) in person.app.clipboard
        await person.click("waiting for a guest")
        await person.wait_for("Bunny")
        await person.click("[ Start ]")
        await person.wait_for("Your lead", "Your answer")


async def test_a_port_in_use_is_explained_on_the_form(net):
    port = (await net.table()).hosted.port
    async with using(HostScreen) as person:
        await person.press(*["down"] * 4, "right", "down", "down", *str(port))
        await person.click("Open the table")
        await person.wait_for(f"Port {port} is already in use")


async def test_a_table_is_reopened_with_one_key(net):
    async with hosting(game=GAME) as (person, server):
        await person.wait_for("Your lead")
        await person.press("a", "enter")
        await person.wait_for("Player 2 to answer")
    async with using(HostScreen) as person:
        assert "Player 1, Player 2" in person.text
        await person.press("enter")
        await person.wait_for("Player 2 to answer")
        guest = await net.guest(server, token=token_of(1))
        await until(lambda: guest.started)
        assert guest.view.table == parse_move("lead 4C").cards
    assert len(saved_tables()[0]) == 1


@pytest.mark.parametrize("game", [None, GAME])
async def test_the_host_is_told_when_the_table_cannot_be_saved(net, home, game):
    home.write_text("a file in the way")
    async with hosting(game=game) as (person, server):
        if not game:
            await person.press("up", "down", "enter")
            await person.wait_for("Bunny")
            await person.press("down", "enter")
        await person.wait_for("This game is not being saved")
        assert server.room.table


async def test_a_move_that_the_host_has_not_confirmed_is_said_to_be_on_its_way(net):
    server = await net.table(game=GAME)
    async with visiting(net, server, token=token_of(0)) as person:
        await person.wait_for("Your lead")
        server.connection(0).transport.pause_reading()
        await person.press("a", "enter")
        await person.wait_for("Your move is on its way to the host.")
        server.connection(0).transport.resume_reading()
        await person.wait_for("Player 2 to answer")


async def test_the_host_hands_the_seat_of_a_guest_who_is_there_to_the_computer(net):
    async with hosting(game=GAME.play(parse_move("lead 4C")), web=True) as (person, server):
        page = await Page.open(net, server, token=token_of(1))
        await person.wait_for("Player 2 to answer")
        await person.press("f5", "enter")
        await person.click("Yes")
        await person.wait_for("Your lead", "Your answer")
        await page.sees("The computer is playing for you.")


async def test_the_host_sends_a_guest_out_of_the_lobby(net):
    async with hosting() as (person, server):
        guest = await net.guest(server, "Eino")
        await person.wait_for("Eino")
        await person.click("2 Eino")
        await person.click("Yes")
        assert (await ended(guest)).code == "removed"
        await person.wait_for("waiting for a guest")


@pytest.mark.parametrize("by_keys", [True, False])
async def test_the_host_hands_an_empty_chair_to_the_computer(net, by_keys):
    async with hosting(game=GAME.play(parse_move("lead 4C"))) as (person, _server):
        await person.wait_for("Player 2 is away.", "Play on without Player 2")
        if by_keys:
            await person.press("f5", "enter")
        else:
            await person.click("Guests")
            await person.click("2 Player 2")
        await person.wait_for("Your lead", "Your answer")


async def test_joining_and_coming_back_with_nothing_retyped(net):
    server = await net.table("human casual")
    async with using() as person:
        await person.press("j", "x", "enter")
        await person.wait_for("must end in a slash")
        await person.press("backspace")
        person.app.post_message(events.Paste(f"mustamaija join {server.own_address}"))
        await person.press("down", *"Eino", "enter")
        await person.wait_for("Waiting for the game to start.")
        await person.press("?")
        server.room.start()
        await person.wait_for("Your lead", "Your answer")
        table = person.lines[1:-9]
    await until(lambda: not server.room.seated())
    async with using(JoinScreen) as person:
        await person.click("Take a seat")
        await person.wait_for("Your lead", "Your answer")
        assert person.lines[1:-9] == table


async def test_a_match_goes_on_from_the_game_over_screen(net):
    server = await net.table(game=position("4C / QS 9D"))
    other = await net.guest(server, token=token_of(1))
    async with visiting(net, server, token=token_of(0)) as person:
        await person.wait_for("Your lead")
        await person.press("a", "enter")
        await person.wait_for("Player 2 is left with Maija.")
        assert "Review" in person.text and "Same deal" not in person.text
        await person.click("Play again")
        await person.wait_for("The next game begins when all are ready")
        other.request("again")
        await person.wait_for("Player 2 to lead")
        assert person.app.screen.scene.position.losses == (0, 1)
    assert len(stored_games()) == 1


@pytest.mark.parametrize(
    ("keys", "question"),
    [("r p", "Close the table"), ("f4", "Close the table"), ("ctrl+q", "Close the table")],
)
async def test_the_host_is_asked_before_closing_the_table_between_games(net, keys, question):
    async with hosting(game=position("4C / QS 9D")) as (person, server):
        await net.guest(server, token=token_of(1))
        await person.wait_for("Your lead")
        await person.press("a", "enter")
        await person.wait_for("Play again")
        await person.press(*keys.split())
        assert question in person.text
        await person.press("n")
        assert len(server.room.seated()) == 2


async def test_a_card_letter_does_not_answer_a_question_that_opens_by_itself(net):
    server = await net.table(game=GAME.play(parse_move("lead 4C")), allows_undo=True)
    other = await net.guest(server, token=token_of(1))
    async with visiting(net, server, token=token_of(0)) as person:
        other.request("resign")
        await person.wait_for("[ Yes ]")
        await person.press(*"ykne")
        assert "[ Yes ]" in person.text
        await person.press("left", "enter")
        await person.wait_for("Player 2 resigned.")


async def test_a_digit_chooses_its_seat_in_the_lobby():
    async with hosting() as (person, _server):
        await person.press("6", "2")
        await person.wait_for("Bunny")


async def test_a_guest_is_asked_before_leaving_and_offered_no_game_at_a_closed_table(net):
    server = await net.table(game=position("4C / QS 9D"))
    async with visiting(net, server, token=token_of(0)) as person:
        await person.wait_for("Your lead")
        await person.press("a", "enter")
        await person.wait_for("Play again")
        await person.press("r", "p")
        assert "Leave the table?" in person.text
        await person.press("n", "escape")
        await server.close()
        await person.wait_for("The host has closed the table.")
        await person.press("escape")
        await person.click("Result")
        assert "Review" in person.text
        assert "Play again" not in person.text
        await person.press("f4")
        assert "Human against human" in person.text


async def test_undo_asks_and_is_asked(net):
    game = GAME.play_all(map(parse_move, ["lead 4C", "beat 4C:5C"]))
    server = await net.table(game=game, allows_undo=True)
    other = await net.guest(server, token=token_of(1))
    async with visiting(net, server, token=token_of(0)) as person:
        await person.wait_for("Player 2 to lead")
        for answer in ("[ No ]", "[ Yes ]"):
            other.request("undo")
            await person.wait_for("Player 2 wants to take back 1 move.")
            await person.click(answer)
            await until(lambda: notices(other))
        await person.wait_for("Player 2 to answer")

        await person.press("ctrl+z")
        assert "Asking the others" in person.text
        await votes(other, True)
        await person.wait_for("Your lead")


@pytest.mark.parametrize("by_keys", [True, False])
async def test_a_poll_on_your_turn_covers_nothing(net, by_keys):
    server = await net.table(game=GAME)
    other = await net.guest(server, token=token_of(1))
    async with visiting(net, server, token=token_of(0)) as person:
        await person.wait_for("Your lead")
        other.request("resign")
        await person.wait_for("Player 2 wants to resign, which ends the game. Agree? (30 s)")
        await person.press("a")
        assert person.app.screen.scene.draft.cards
        await (person.press("f8") if by_keys else person.click("F8 Yes"))
        await person.wait_for("Player 2 resigned.")


async def test_a_question_that_is_withdrawn_goes_away(net):
    server = await net.table(game=GAME.play(parse_move("lead 4C")), allows_undo=True)
    other = await net.guest(server, token=token_of(0))
    async with visiting(net, server, token=token_of(1)) as person:
        await person.wait_for("Your answer")
        other.request("undo")
        await person.wait_for("wants to take back")
        other.request("step_out")
        await person.wait_until(lambda: "F8 Yes" not in person.text)
        assert "wants to take back" not in person.text


async def test_leaving_can_be_agreed_to_after_the_others_have_moved_and_ended_the_game(net):
    server = await net.table("human human human", game=position("4C / 5C 2H / 6D QS"))
    async with visiting(net, server, token=token_of(2)) as person:
        await person.wait_for("Player 1 to lead")
        await person.press("ctrl+l")
        server.room.table.play(0, parse_move("lead 4C"))
        server.room.table.grant("resign", [1])
        await person.wait_for("♛Maija")
        assert "Let the computer play for you?" in person.text
        await person.press("y")
        await until(lambda: 2 in server.room.away())
        await person.wait_for("[ See the table ]")


async def test_a_game_that_starts_as_the_lobby_closes_opens_no_table(net):
    server = await net.table("human casual")
    async with visiting(net, server) as person:
        person.app.go_home()
        server.room.start()
        await until(lambda: not server.room.seated())
        await person.wait_for("Human against human")


async def test_a_spectator_sees_no_hand(net):
    server, first, _second = await net.playing(GAME)
    async with visiting(net, server, watch=True) as person:
        await person.wait_for("You are watching.")
        first.send(parse_move("lead 4C"))
        await person.wait_for("Player 2 to answer")
        await person.press("a", "enter", "!", "ctrl+z")
        assert "Spectators only watch." in person.text
        assert not re.search("Undo|Put back|Clear", person.text)
        assert not re.search("[♦♠]", person.text)
        assert len(server.room.table.game.steps) == 1


@pytest.mark.parametrize("game", [None, GAME])
async def test_a_guest_is_told_when_the_table_closes(net, game):
    server = await net.table(game=game)
    async with visiting(net, server, token=token_of(0)) as person:
        await server.close()
        await person.wait_for("The host has closed the table.")


@pytest.mark.parametrize("language", ["en", "fi"])
async def test_the_looks(net, snapshot, monkeypatch, language):
    # The QR code would change with the port that happens to be free.
    monkeypatch.setattr(
        Server, "addresses", [Address(LOOPBACK, 5212, INVITATION, page_code=PAGE_CODE)]
    )
    for screen in (HostScreen, JoinScreen):
        async with using(screen, language=language) as person:
            assert person.text == snapshot(name=screen.__name__)

    seats = "human " * 5 + "casual"
    async with hosting(language, seats=seats, web=True, target=3) as (person, server):
        guests = [await net.guest(server, name) for name in ODD_NAMES]
        await net.guest(server, watch=True)
        guests[1].leave()
        await person.wait_for("away", "poissa")
        assert person.text == snapshot(name="host's lobby")

        await net.guest(server, "Toivo")
        server.room.start()
        await person.wait_for("F5")
        await person.press("f5")
        dialog = re.search("╭─{78}╮.*╰─{78}╯", person.text, re.S)
        assert dialog[0] == snapshot(name="guests")

    server = await net.table()
    async with visiting(net, server, language, name="Eino") as person:
        assert person.text == snapshot(name="guest's lobby")


async def test_the_lobby_shows_the_link_as_a_qr_code_at_once(net):
    async with hosting(web=True) as (person, server):
        x, y, width, height = person.app.screen.query_one("#code").region
        drawn = [line[x : x + width] for line in person.lines[y : y + height]]
        await person.resize(80, 22)
        await person.wait_until(lambda: not person.app.screen.query("#code"))
    dark = [[int(cell in half) for cell in line] for line in drawn for half in ("▀█", "▄█")]
    code = segno.make_qr(server.own_address.link)
    assert dark[:-1] == list(map(list, code.matrix_iter(border=2)))


async def test_the_living_room_takes_no_seat_and_shows_no_hand(net):
    async with using(HostScreen) as person:
        await turn(person, "Reachable from")
        await turn(person, "This screen")
        await person.press("down", "0")
        await person.click("Open the table")
        await person.wait_for("Only this machine")
        guests = [await net.guest(shown_address(person), name) for name in ("Aino", "Eino")]
        await person.wait_for("Eino")
        assert (names(guests[0]), guests[1].lobby.spectators) == (["Aino", "Eino"], 0)
        await person.click("[ Start ]")
        await person.wait_for("Aino to lead", "Eino to lead")
        await until(lambda: all(guest.started for guest in guests))
        hidden = [card_sign(card) for guest in guests for card in guest.view.hand]
        assert [sign for sign in hidden if sign in person.text] == []


async def test_a_host_who_only_watches_is_told_what_the_evening_changed(net):
    file = table_file("human human human", Game.dealt(1, 3), target=1)
    file.record = replace(file.record, game_id=new_game_id(), match=Match((0, 0, 0), 1))
    server = LoopbackServer(file)
    host = await open_table(server, SETTINGS, watch=True)
    async with using(lambda: HostLobby(host)) as person:
        await person.wait_for("Trump")
        server.room.table.grant("resign", [1])
        await person.wait_for("End of the evening")
        await person.click("End of the evening")
        await person.wait_for("wears Maija's veil for the first time.")
        assert "Review" not in person.text


@pytest.mark.parametrize("game", [None, GAME])
async def test_the_host_is_asked_about_a_lost_seat(net, game):
    async with hosting(game=game) as (person, server):
        (await net.guest(server, token=token_of(1))).leave()
        await until(server.room.away)
        await person.wait_for("away")
        no, yes = ("F9 No", "F8 Yes") if game else ("[ No ]", "[ Yes ]")  # It is the host's turn.
        for answer in (None, no, yes):
            joining = asyncio.create_task(net.guest(server, "Player 2"))
            await person.wait_for("asks for the seat of Player 2")
            await person.click(answer) if answer else joining.cancel()
            await asyncio.wait([joining])
            await person.wait_until(lambda: "asks for the seat" not in person.text)
            assert (1 in server.room.seated()) == (answer == yes)
            assert answer != no or joining.exception().code == "not_approved"


async def test_a_guest_takes_their_seat_back_from_the_computer(net):
    server = await net.table(game=GAME.play(parse_move("lead 4C")))
    async with visiting(net, server, token=token_of(0)) as person:
        await person.wait_for("Player 2 to answer")
        server.room.hand_over(0)
        await person.wait_for("The computer is playing for you.")
        await person.click("Take my seat back")
        await until(lambda: server.room.table.record.players[0].human)
        await person.wait_until(lambda: "playing for you" not in person.text)


@pytest.mark.parametrize("wanted", [True, False])
async def test_the_bell_rings_once_when_the_turn_comes_unless_it_is_turned_off(net, wanted):
    server = await net.table(game=GAME)
    leader, guest = [await net.guest(server, token=token_of(seat)) for seat in (0, 1)]
    async with using(lambda: LobbyScreen(Sitting.at(guest)), turn_alert=wanted) as person:
        person.app.bell = Mock()
        await person.wait_for("Player 1 to lead")
        leader.send(parse_move("lead 4C"))
        await person.wait_for("Your answer")
        leader.leave()
        await person.wait_for("Player 1 is away.")
        assert person.app.bell.call_count == wanted
