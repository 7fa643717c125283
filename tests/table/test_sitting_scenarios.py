"""The same scenarios at one table on the screen, in plain mode and on the page.

Each player goes by what they read, and does a command by its key, its word or its button.
"""

import os
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.plain.game import PlainTable
from mustamaija_tui.table.commands import COMMANDS, IN_PLAY, REACTIONS
from mustamaija_tui.table.sitting import Sitting
from mustamaija_tui.table.updates import Reacted
from mustamaija_tui.ui.network.guest import LobbyScreen
from tests.net.conftest import net  # noqa: F401
from tests.net.tables import notices, token_of, until
from tests.plain.test_network import Listener
from tests.positions import position
from tests.ui.driver import using
from tests.web.pages import Page

LEADING = position("3D 4C QS / KD AD 9C")
ANSWERED = position("3D 4C QS / KD AD 9C", "lead 3D", "beat 3D:KD")
ALWAYS = {"resign", "step_out", *REACTIONS}


class AtTheScreen:
    def __init__(self, person):
        self._person = person

    async def reads(self, words):
        await self._person.wait_until(lambda: words in " ".join(self._person.text.split()))

    async def on_offer(self):
        await self._person.click("Help")
        listed = self._person.text
        await self._person.press("escape")
        return {name for name, it in IN_PLAY.items() if f"  {it.label} " in listed}

    async def does(self, command):
        keys = self._person.app.keymap.keys(command if command != "come_back" else "send")
        await self._person.press(keys[0])

    async def answers(self, yes):
        await self._person.click("[ Yes" if yes else "[ No")

    async def picks_first_card(self):
        await self._person.press("a")

    async def sends(self):
        await self._person.press("enter")


class InLines:
    def __init__(self, listener):
        self._listener = listener

    async def reads(self, words):
        await self._listener.hears(words)

    async def on_offer(self):
        self._listener.heard = ""
        self._listener.types("help")
        await self.reads("quit: ")
        return {name for name, it in IN_PLAY.items() if it.about in self._listener.heard}

    async def does(self, command):
        self._listener.types(COMMANDS[command].words or "yes")

    async def answers(self, yes):
        self._listener.types("yes" if yes else "no")

    async def picks_first_card(self):
        self._listener.types("a")

    async def sends(self):
        self._listener.types("0")


class OnThePage:
    def __init__(self, page):
        self._page = page

    async def reads(self, words):
        await self._page.sees(words)

    async def on_offer(self):
        html = "".join(self._page.parts.values())
        return {name for name in IN_PLAY if f'data-command="{name}"' in html}

    async def does(self, command):
        await self._page.tap(command)

    async def answers(self, yes):
        await self._page.tap("yes" if yes else "no")
        await self._page.until(lambda: not self._page.values("yes"))

    async def picks_first_card(self):
        await self._page.tap("pick", self._page.values("pick")[0])

    async def sends(self):
        await self._page.commit()


@asynccontextmanager
async def at_the_screen(network, server, **_unused):
    guest = await network.guest(server, token=token_of(0))
    async with using(lambda: LobbyScreen(Sitting(guest))) as person:
        yield AtTheScreen(person)


@asynccontextmanager
async def in_lines(network, server, monkeypatch, capsys):
    reader, writer = os.pipe()
    with os.fdopen(reader) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        listener = Listener(writer, capsys)
        listener.console.at_keyboard = True
        guest = await network.guest(server, token=token_of(0))
        listener.starts(PlainTable(listener.console, Sitting(guest)).sit())
        yield InLines(listener)
        await listener.quits()
        os.close(writer)


@asynccontextmanager
async def on_the_page(network, server, **_unused):
    yield OnThePage(await Page.open(network, server, token=token_of(0)))


@pytest.fixture(params=[at_the_screen, in_lines, on_the_page])
def sitting(request, net, monkeypatch, capsys):  # noqa: F811
    """Gives the player in seat 0, the guest in seat 1, and the room."""
    front_end = partial(request.param, monkeypatch=monkeypatch, capsys=capsys)

    @asynccontextmanager
    async def sit(game, **terms):
        server = await net.table(game=game, web=True, **terms)
        other = await net.guest(server, token=token_of(1))
        async with AsyncExitStack() as stack:
            player = await stack.enter_async_context(front_end(net, server))
            await player.reads("Player 2")
            yield player, other, server.room

    return sit


async def test_resigning_is_asked_about_and_loses_the_game_and_the_match_goes_on(sitting):
    async with sitting(ANSWERED, target=2) as (player, other, room):
        for yes in (False, True):
            await player.does("resign")
            await player.reads("Resign? The game ends")
            assert not room.table.game.over
            await player.answers(yes)
        await player.reads("You are left with Maija.")
        await until(lambda: other.finished_record)
        assert (other.finished_record.game.resigned, other.score.losses) == (0, (1, 0))

        await player.does("again")
        await player.reads("when all are ready, or within 1 min.")
        other.request("again")
        await until(lambda: not room.table.game.over)
        assert room.table.record.match.losses == (1, 0)


async def test_only_what_the_host_allows_is_offered_and_the_rest_says_why(sitting):
    async with sitting(LEADING) as (player, _other, room):
        assert await player.on_offer() == ALWAYS
        for command, why in {"hint": "Hints are off", "undo": "Undo is off"}.items():
            await player.does(command)
            await player.reads(why)
        assert not room.table.record.assisted


async def test_a_hint_fills_in_the_move_and_marks_the_game(sitting):
    async with sitting(LEADING, allows_hints=True) as (player, _other, room):
        assert await player.on_offer() == {"hint", "judge", *ALWAYS}
        await player.does("hint")
        await player.reads("Hint: lead")
        await player.sends()
        await until(lambda: room.table.game.moves)
        assert room.table.record.hints_used


async def test_a_verdict_plays_nothing(sitting):
    async with sitting(position("3D QS / KD 2C"), allows_hints=True) as (player, _other, room):
        await player.picks_first_card()
        await player.does("judge")
        await player.reads("Better: lead")
        assert not room.table.game.moves


async def test_undo_needs_the_others_yes_in_both_directions(sitting):
    async with sitting(ANSWERED, allows_undo=True) as (player, other, room):
        other.request("undo")
        await player.reads("Player 2 wants to take back their last move.")
        await player.answers(False)
        await until(lambda: notices(other) == ["The others did not agree to the undo."])
        assert room.table.game == ANSWERED

        await player.does("undo")
        await player.reads("Asking the others")
        await until(lambda: other.lobby.undo_asker == 0)
        other.request("agree")
        await until(lambda: not room.table.game.moves)


async def test_a_card_out_of_turn_is_refused_and_comings_and_goings_are_told(sitting):
    async with sitting(ANSWERED) as (player, other, _room):
        await player.picks_first_card()
        await player.reads("It is not your turn.")
        other.leave()
        await player.reads("Player 2 is away.")


async def test_the_computer_stands_in_at_a_live_table_until_the_seat_is_taken_back(sitting):
    async with sitting(LEADING.play(parse_move("lead 4C"))) as (player, _other, room):
        room.hand_over(0)
        await player.reads("The computer is playing for you.")
        await player.does("come_back")
        await until(lambda: room.table.record.players[0].human)


async def test_a_player_leaves_their_seat_to_the_computer_and_comes_back(sitting):
    async with sitting(ANSWERED) as (player, _other, room):
        await player.does("step_out")
        await player.reads("Let the computer play for you?")
        await player.answers(True)
        await player.reads("The computer is playing for you.")
        await player.does("come_back")
        await until(lambda: room.present() == {0, 1})


async def test_the_end_of_a_wait_is_shown(sitting):
    async with sitting(ANSWERED) as (player, other, _room):
        other.leave()
        await player.reads("The computer takes over within 2 min.")


async def test_reactions_go_both_ways(sitting):
    async with sitting(ANSWERED) as (player, other, _room):
        await player.does("laugh")
        await until(lambda: Reacted(0, "laugh") in other.heard)
        other.request("groan")
        await player.reads("Oh no!")
