"""A guest believes nothing that a host says unless a game could have gone that way."""

import json
from copy import deepcopy

import pytest
from websockets.asyncio.server import serve

from mustamaija_tui.net.address import Address
from mustamaija_tui.net.encryption import Channel, host_context
from mustamaija_tui.net.host_key import new_host_key
from mustamaija_tui.net.mirror import checked_rebuild
from mustamaija_tui.net.protocol import events_from_json, events_to_json
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.record_format import record_to_json
from mustamaija_tui.table.updates import Notice
from mustamaija_tui.text.errors import Refusal
from tests.net.tables import LOOPBACK, ended, notices
from tests.positions import position, random_game

GAME = position("4C / QS 9D", "lead 4C")
SEAT = {"name": "\x1b[31m" + "x" * 100, "kind": "human", "state": "here"}
TERMS = {"spectators": 0, "rules": {}, "target": None, "allowed": [], "game": 1}
STORY = {"game": 1, "timeline": 1, "losses": [0, 0], "orders": []}
TRUTH = json.loads(
    json.dumps(
        [
            {"type": "lobby", "you": 0, "seats": [SEAT, SEAT], **TERMS},
            {"type": "story", **STORY, "events": events_to_json(GAME.events(0)[:2])},
            {"type": "played", "number": 1, "events": events_to_json(GAME.events(0)[2:])},
            {
                "type": "finished",
                "game": 1,
                "record": record_to_json(Record(GAME, (Player(""),) * 2)),
            },
            {"type": "refused", "code": "cannot_beat", "cards": []},
            {"type": "bye", "code": "\x1b]0;title\a"},
        ]
    )
)


async def told(net, messages):
    """The guest of a host that says just this, and why the guest left."""

    async def tell(connection):
        await connection.recv()
        channel = Channel(host_context(key.pem), 4096)
        while not channel.unseal(await connection.recv()):
            await connection.send(channel.outgoing())
        await connection.send(b"".join(channel.seal(json.dumps(each)) for each in messages))
        await connection.wait_closed()

    key = new_host_key()
    server = await net.enter_async_context(serve(tell, LOOPBACK, 0))
    try:
        port = server.sockets[0].getsockname()[1]
        guest = await net.guest(Address(LOOPBACK, port, key.invitation))
    except Refusal as refusal:
        return None, Notice(refusal.__str__, refusal.code)
    return guest, await ended(guest)


async def test_the_truth_is_believed_and_its_text_stays_text(net):
    guest, ending = await told(net, TRUTH)
    assert ending.words() == "The host ended the connection (?]0;title?)."
    assert guest is None or notices(guest)[:1] == ["The host refused that (cannot_beat)."]


@pytest.mark.parametrize(
    ("path", "lie"),
    [
        ((0,), TRUTH[1]),
        ((0, "held_up_by"), [2]),
        ((0, "promise"), {"gets_seat": True, "inherits": 2}),
        ((1, "orders"), [[0, 0]]),
        (
            (2, "events"),
            [{"event": "resigned", "seat": 0, "out": [9]}, {"event": "ended", "loser": 0}],
        ),
        ((0, "you"), 2),
        ((0, "rules"), {"hand_size": 10**9}),
        ((0, "seats", 1), SEAT | {"kind": "exec:ls"}),
        ((1,), TRUTH[2]),
        ((1, "losses"), [0]),
        ((1, "events"), []),
        ((1, "events", 0, "hand_sizes"), [1, 10**9]),
        ((1, "events", 0, "hands"), [["4C", "5C"], []]),
        ((1, "events", 0, "hands"), [[99], []]),
        ((1, "events", 1, "seat"), -1),
        ((1, "events", 1, "phase"), "answer"),
        ((1, "events", 1, "event"), ["turn_began"]),
        ((2, "number"), 2),
        ((2, "events", 0, "cards"), ["5C"]),
        ((2, "events", 2, "loser"), 7),
        ((2,), TRUTH[0] | {"you": 1}),
        ((3, "record", "moves"), []),
        ((3, "record", "start", "hands"), [["5C"], ["QS", "9D"]]),
        ((3, "record"), {}),
    ],
)
async def test_a_lie_ends_the_visit_with_a_message(net, path, lie):
    client = messages = deepcopy(TRUTH)
    for step in path[:-1]:
        client = client[step]
    client[path[-1]] = lie
    _guest, ending = await told(net, messages)
    assert ending.code == "bad_host"


@pytest.mark.parametrize("seed", range(25))
def test_every_real_game_passes_the_checks(seed):
    game = random_game(seed)
    for seat in (None, 0):
        events = events_from_json(json.loads(json.dumps(events_to_json(game.events(seat)))))
        assert checked_rebuild(events, seat, len(game.start.hands)) == game.view(seat)
