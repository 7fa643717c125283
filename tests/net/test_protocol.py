"""docs/protocol.md is what other programs are written against, so it is run and checked."""

import asyncio
import json
import re
import sys
from dataclasses import fields
from pathlib import Path
from subprocess import PIPE
from typing import get_args

from mustamaija_tui.engine.events import Event
from mustamaija_tui.net import protocol as wire
from tests.net.tables import until
from tests.positions import position

PROJECT = Path(__file__).parents[2]
PACKAGE = PROJECT / "mustamaija_tui"
MANUAL = (PROJECT / "docs" / "protocol.md").read_text(encoding="utf-8")


def abridged(actual, shown):
    """`actual`, with an ellipsis wherever the manual has one."""
    if isinstance(shown, dict):
        return {key: abridged(value, shown.get(key)) for key, value in actual.items()}
    if isinstance(shown, list):
        return [abridged(*pair) for pair in zip(actual, shown, strict=True)]
    return "…" if shown == "…" else actual


def documented_fields(name):
    row = re.search(rf"^\| `{name}` \|([^|]*)\|", MANUAL, re.M)
    return re.findall(r"`(\w+)`", row[1])


async def test_the_example_is_what_a_host_says(net):
    server = await net.table(game=position("4C 9C / QS"))
    client = await net.encrypted(server)
    lines = re.findall(r"^([<>]) (\{.*)$", MANUAL, re.M)
    for direction, text in lines:
        if direction == ">":
            await client.send_text(text)
        else:
            shown = json.loads(text)
            assert abridged(await client.next(shown["type"]), shown) == shown
    assert len(client.log) == sum(direction == "<" for direction, _text in lines) == 6


def test_every_message_and_event_has_its_documented_fields():
    for kind in (
        wire.Hello,
        wire.Knock,
        wire.Join,
        *get_args(wire.Request),
        *get_args(wire.Report),
    ):
        assert documented_fields(kind.__name__.lower()) == list(kind.__struct_fields__)
    for kind in get_args(Event):
        name = "_".join(re.findall("[A-Z][a-z]+", kind.__name__)).lower()
        assert documented_fields(name) == [field.name for field in fields(kind)]


def test_every_code_is_documented():
    modules = [*(PACKAGE / "net").glob("*.py"), PACKAGE / "table" / "table.py"]
    source = "".join(path.read_text(encoding="utf-8") for path in modules)
    codes = re.findall(
        r'(?:refusal|dismissal|Refused|dismiss|notify|free_seat)\((?:.+, )?"(\w+)"', source
    )
    assert len(codes) > 15
    assert {code for code in codes if f"`{code}`" not in MANUAL} <= {"table_gone"}


async def test_the_example_guest_plays_a_game_with_none_of_our_code(net):
    server = await net.table("human casual")
    example = [PROJECT / "docs" / "example_guest.py", str(server.own_address)]
    guest = await asyncio.create_subprocess_exec(sys.executable, "-I", *example, stdout=PIPE)
    await until(lambda: server.room.seated() or guest.returncode is not None)
    server.room.start()
    assert (await guest.communicate())[0].strip() == b"finished"
    assert server.room.table.record.players[0].name == "Example"
