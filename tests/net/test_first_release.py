"""Play with the first release, held by what its host and its guest said in one recorded game."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from websockets.asyncio.server import serve

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import OPTIONS, Rules, later_options
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.host import host
from mustamaija_tui.storage.record_format import record_from_json
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.text.network import farewell
from tests.net.tables import LOOPBACK, Client, token_of, until
from tests.positions import position

SAMPLE = Path(__file__).with_name("first-release.jsonl").read_text(encoding="utf-8")
LINES = [json.loads(line) for line in SAMPLE.splitlines()]
REPORTS, REQUESTS = ([line[who] for line in LINES if who in line] for who in ("host", "guest"))
HELLO = REQUESTS[0]
RECORD = next(report["record"] for report in REPORTS if report["type"] == "finished")
KINDS = {"human", "beginner", "casual", "strong", "master", "exec"}
LATER_RULES = [
    rules
    for option, values in OPTIONS.items()
    for value in values
    if later_options(rules := Rules(**{option: value}))
]


async def released_guest(net, **options):
    server = await net.table(invitation=HELLO["invitation"], **options)
    client = Client(await net.socket(server))
    await client.socket.send(json.dumps(HELLO))
    return server, client


async def test_todays_guest_follows_the_released_host(net):
    async def replay(connection):
        for report in REPORTS:
            await connection.send(json.dumps(report))
        await connection.wait_closed()

    port = (await net.enter_async_context(serve(replay, LOOPBACK, 0))).sockets[0].getsockname()[1]
    guest = await net.guest(Address(LOOPBACK, port, HELLO["invitation"]))
    await until(lambda: guest.started and guest.finished_record)
    assert guest.finished_record == record_from_json(RECORD)


async def test_todays_host_answers_the_released_guest_as_the_released_host_did(net, monkeypatch):
    record = record_from_json(RECORD)
    dealt = replace(record, game=record.game.after(0))
    monkeypatch.setattr(host, "new_game", lambda *_args, **_options: dealt)
    monkeypatch.setattr(
        Computers, "choose", lambda _self, _player, view, *_: record.game.moves[len(view.history)]
    )
    server, client = await released_guest(net, seats="human casual")
    await client.next("seats")
    server.host.start()
    for request in REQUESTS[1:]:
        if request["type"] == "play":
            await until(lambda r=request: len(server.host.table.game.steps) == r["number"] - 1)
            await client.socket.send(json.dumps(request))
    finished = await client.next("finished")

    def game(reports):
        return [report for report in reports if report["type"] in ("story", "played")]

    assert game(client.log) == game(REPORTS)[: len(record.game.steps) + 1]
    assert client.log[0].keys() == REPORTS[0].keys()
    assert RECORD.items() <= finished["record"].items()


@pytest.mark.parametrize("level", LEVELS)
async def test_a_later_level_travels_as_a_released_one_and_arrives_as_itself(net, level):
    game = position("4C / QS", "lead 4C")
    server = await net.table(f"human {level}", game=game)
    client = await net.client(server, token=token_of(0))
    seats, finished = await client.next("seats"), await client.next("finished")
    assert {seat["kind"] for seat in seats["seats"] + finished["record"]["players"]} <= KINDS

    guest = await net.guest(server, token=token_of(0))
    await until(lambda: guest.started)
    assert guest.players[1].kind == guest.finished_record.players[1].kind == level


@pytest.mark.parametrize("rules", LATER_RULES)
async def test_a_later_rule_turns_the_released_guest_away_with_the_cause(net, rules):
    server, client = await released_guest(net, rules=rules)
    code, (option,) = await client.farewell(), later_options(rules)
    assert code == f"update_needed_for_rule_{option}"[:40]  # As much as that guest shows.
    assert option in farewell(code)
    assert server.hosted.holders == {}
    assert (await net.guest(server)).lobby.rules == rules


async def test_the_released_guest_is_never_left_waiting_for_a_seat(net):
    _server, client = await released_guest(net, seats="human casual", game=position("4C / QS"))
    assert await client.farewell() == "table_full"
