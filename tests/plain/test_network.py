"""Plain mode at a table on the loopback address."""

import asyncio
import os
import sys
from contextlib import suppress
from random import Random

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.plain.console import Console, Left
from mustamaija_tui.plain.conversation import ToMenu
from mustamaija_tui.plain.game import PlainTable
from mustamaija_tui.plain.network import host, join
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.hosted_tables import Holder
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.cards import card_words
from tests.net.tables import LoopbackServer, ended, table_file, token_of, until
from tests.positions import position, random_move


class Listener:
    """Someone in plain mode, who types into a pipe and hears what is printed."""

    def __init__(self, pipe, capsys):
        self._pipe, self._capsys, self._unheard = pipe, capsys, ""
        self.console, self.heard = Console(Settings(speed="instant")), ""

    def starts(self, activity):
        self.task = asyncio.create_task(activity)

    def types(self, *lines):
        os.write(self._pipe, "".join(f"{line}\n" for line in lines).encode())

    async def hears(self, words):
        def said():
            new = self._capsys.readouterr().out
            self.heard, self._unheard = self.heard + new, self._unheard + new
            return words in self._unheard or self.task.done()

        with suppress(TimeoutError):  # The assertion shows what was said instead.
            await until(said)
        assert words in self._unheard
        self._unheard = self._unheard.partition(words)[2]

    async def quits(self):
        self.types("quit")
        with pytest.raises(Left):
            await self.task


def hosted_by_aino(seats="human human"):
    file = table_file(seats)
    file.hosted.holders[0] = Holder(file.hosted.own_token, "Aino")
    return LoopbackServer(file)


@pytest.fixture
async def person(monkeypatch, capsys):
    reader, writer = os.pipe()
    with os.fdopen(reader) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield Listener(writer, capsys)
        os.close(writer)


async def test_a_guest_joins_and_piped_moves_wait_for_their_turn(net, person):
    server = await net.table(allows_hints=True)
    other = await net.guest(server, "Bo")
    person.starts(join(person.console, str(server.own_address), "Aino"))
    await person.hears("1: Bo, at the table\n2: Aino, you")
    person.types("hint", "0")
    server.room.start()
    await until(lambda: other.started)
    if other.view.to_move == 0:
        other.send(random_move(other.view, Random(1)))
    await until(lambda: any(turn.seat == 1 for turn in other.view.history))
    await person.hears("The hint is picked.")
    assert not any(card_words(card) in person.heard for card in server.room.table.game.state.stock)
    await server.close()
    await person.hears("closed")
    await person.task


async def test_undo_a_stand_in_and_the_next_game(net, person):
    server = await net.table(game=position("2C 3C QS / 9C 5D"), allows_undo=True)
    other, mine = [await net.guest(server, token=token_of(seat)) for seat in (0, 1)]
    await until(lambda: other.started and mine.started)
    person.console.at_keyboard = True
    person.starts(PlainTable(person.console, Sitting.at(mine)).sit())
    person.types("a0")
    await person.hears("It is not your turn.")

    server.room.hand_over(1)
    await person.hears("return: takes your seat back")
    person.types("return")
    await person.hears("Waiting for Player 1.")

    other.send(parse_move("lead 2C"))
    await person.hears("Your answer:")
    other.request("undo")
    await person.hears("Agree? (30 s) Type yes or no, before or after your move. Your answer:")
    person.types("yes")
    await person.hears("1 move was taken back.")

    await until(lambda: not other.view.history)
    other.send(parse_move("lead 2C"))
    await person.hears("Your answer:")
    person.types("a0", "a0")
    await person.hears("Play again?")
    person.types("yes")
    await person.hears("when all are ready")
    other.request("again")
    await person.hears("A new game.")
    await person.quits()


async def test_a_host_fills_the_seats_and_gives_one_back(net, person):
    server = hosted_by_aino("human human human")
    person.starts(host(person.console, server))
    await person.hears("To join: mustamaija join")
    person.types("change", "3", "master", "start")
    await person.hears("as soon as every seat is taken")
    lost = await net.guest(server, "Bo")
    await person.hears("Players: Aino, Bo, Owl (Master).")

    lost.leave()
    await person.hears("Bo is away.")
    coming_back = asyncio.create_task(net.guest(server, "Bo"))
    await person.hears("Is it them? (2 min)")
    person.types("yes")
    assert (await coming_back).seats == (1,)
    await person.quits()
    assert not server.room.seated()


async def test_a_host_is_asked_for_a_lost_seat_in_the_lobby_too(net, person):
    server = hosted_by_aino()
    person.starts(host(person.console, server))
    await person.hears("Type start")
    (await net.guest(server, "Bo")).leave()
    await person.hears("Bo is away.")
    coming_back = asyncio.create_task(net.guest(server, "Bo"))
    await person.hears("Is it them? (2 min)")
    person.types("yes")
    assert (await coming_back).seats == (1,)
    await person.quits()


async def test_a_host_with_guests_is_asked_before_the_menu_closes_the_table(net, person):
    server = hosted_by_aino()
    person.starts(host(person.console, server))
    await person.hears("Type start")
    guest = await net.guest(server, "Bo")
    person.types("menu", "no", "seats")
    await person.hears("Close the table for everyone?")
    await person.hears("2: Bo, at the table")
    person.types("menu", "yes")
    with pytest.raises(ToMenu):
        await person.task
    assert (await ended(guest)).code == "closed"


async def test_a_watching_host_hears_only_the_public_table(net, person):
    game = position("2C QS / 9C 5D", stock="KS AS")
    server = LoopbackServer(table_file(game=game))
    person.starts(host(person.console, server))
    await person.hears("Trump is hearts.")
    leader = await net.guest(server, token=token_of(0))
    await until(lambda: leader.started)
    leader.send(parse_move("lead 2C"))
    await person.hears("Player 1 leads 2 of clubs.")
    person.types("hand")
    await person.hears("No hand is shown now.")
    assert "spades" not in person.heard
    await person.quits()


@pytest.mark.parametrize(
    "words", ["seats invitation start change return", "paikat kutsu aloita vaihda palaa"]
)
async def test_a_host_hands_a_seat_over_in_mid_game_and_the_words_work_in_both_languages(
    net, person, words
):
    seats, invitation, start, change, come_back = words.split()
    server = hosted_by_aino()
    person.starts(host(person.console, server))
    await person.hears("Type start")
    guest = await net.guest(server, "Bo")
    person.types(seats, invitation, start)
    for told in ("2: Bo, at the table", "To join: mustamaija join", "Players: Aino, Bo."):
        await person.hears(told)

    server.room.hand_over(0)
    await person.hears("return: takes your seat back")
    person.types(come_back)
    await until(lambda: server.room.present() == {0, 1})

    person.types(change, "1")
    await person.hears("That is your own seat.")
    for reply, state in (("no", "Bo, at the table"), ("yes", "Bo (Casual), away")):
        person.types(change, "2", reply, seats)
        await person.hears("Bo is at the table. Let the computer play for them?")
        await person.hears(state)
    guest.request("come_back")
    await person.hears("Bo is at the table.")

    guest.leave()
    await person.hears("Bo is away.")
    person.types(change, "2")  # Nobody is asked about an empty chair.
    await person.hears("the computer plays in their place")
    await person.quits()


async def test_join_at_a_full_table_waits_for_the_deal_and_no_gives_the_seat_up(net, person):
    server = await net.table("human casual", game=position("2C 3C / 9C QS"), target=3)
    other = await net.guest(server, token=token_of(0))
    person.console.at_keyboard = True
    person.starts(join(person.console, str(server.own_address), "Serkku"))
    await person.hears("At the next deal you take the seat of Fox, with its 0 losses.")
    server.room.table.grant("resign", [1])
    other.request("again")
    await person.hears("You have a seat, and begin with 1 loss.")

    server.room.table.grant("resign", [0])
    await person.hears("Play again?")
    person.types("no")
    await person.task
    await until(lambda: other.lobby.seats[1].state == "left")
