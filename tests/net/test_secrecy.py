"""Every message of whole games is read for cards that its receiver may not know.

A finished game's record shows everything, on purpose. It must be the last thing that a player gets
of that game, it holds no deal number, and a spectator never gets it.
"""

import asyncio
import json
import re
from random import Random

import pytest

from mustamaija_tui.engine.cards import DECK
from mustamaija_tui.engine.notation import parse_card
from mustamaija_tui.net.remote import RemoteClient
from tests.net.tables import play_out, until
from tests.positions import random_rules

CARD = re.compile(r"\b(?:10|[2-9JQKA])[CDHS]\b")


@pytest.fixture
def wiretap(monkeypatch):
    """Each guest's messages, by token, as they were once decrypted."""
    heard, read = {}, RemoteClient._read

    def overhear(guest, data):
        heard.setdefault(guest.ticket.token, []).append(data.decode())
        read(guest, data)

    monkeypatch.setattr(RemoteClient, "_read", overhear)
    return heard


def visible(game, seat, since=0):
    """From the true states, not from the events or views that the host sends."""
    cards = set()
    for moves in range(since, len(game.steps) + 1):
        state = game.after(moves).state
        cards |= {*state.table, *state.discarded, *(() if seat is None else state.hands[seat])}
        cards |= set() if state.trump_hidden else {state.turned}
    return cards


def leaks(messages, game, seat):
    moves = 0
    for text in messages:
        message = json.loads(text)
        moves = message.get("number", moves)
        if message["type"] == "story":
            kinds = [event["event"] for event in message["events"]]
            moves = sum(kind in ("challenged", "passed", "answered") for kind in kinds)
        if message["type"] == "finished":
            if seat is None or moves < len(game.steps) or "deal" in message["record"]:
                yield text
        elif set(map(parse_card, CARD.findall(text))) - visible(game.after(moves), seat):
            yield text
        if "seed" in text:
            yield text


@pytest.mark.parametrize("seats", range(2, 7))
async def test_no_message_shows_a_hidden_card_or_a_seed(net, wiretap, seats):
    server = await net.table("human " * seats, rules=random_rules(Random(seats)))
    players = [await net.guest(server) for _ in range(seats)]
    early = await net.guest(server, watch=True)
    server.room.start()
    game = asyncio.create_task(play_out(*players, early))
    await until(lambda: len(server.room.table.game.steps) >= 3)
    late = await net.guest(server, watch=True)
    server.connection(0).transport.abort()
    await game
    await until(lambda: late.started and late.view.phase == "over")

    record = server.room.table.record
    assert record.deal is None
    for guest in (*players, early, late):
        messages = wiretap[guest.ticket.token]
        assert list(leaks(messages, record.game, guest.viewer)) == []
        assert guest.view == record.game.view(guest.viewer)
        assert guest.finished_record == (record if guest.seats else None)
        others = [p.ticket.token for p in players] + [server.hosted.own_token]
        assert not any(token in text for token in others for text in messages)

    # The reading does find cards: one player's messages would be a leak for another.
    assert list(leaks(wiretap[players[0].ticket.token], record.game, players[1].viewer))


def test_the_reading_knows_every_card():
    assert [parse_card(name) for name in CARD.findall(json.dumps(list(map(str, DECK))))] == [*DECK]


async def test_no_two_deals_are_alike(net):
    starts = set()
    for _ in range(3):
        server = await net.table("human casual")
        await net.guest(server)
        server.room.start()
        starts.add(server.room.table.game.start)
    assert len(starts) == 3
