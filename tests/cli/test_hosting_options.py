"""The command line, the screen and plain mode open the same table from the same choices."""

import asyncio
import socket

import pytest

from mustamaija_tui.storage.hosted_tables import saved_tables
from tests.app.visitors import AtTheScreen
from tests.net.tables import LOOPBACK
from tests.ui.driver import using

WATCHING = {"This screen": "is the table for all to see"}
CHOICES = {
    "nothing": ([], {}, {}),
    "undo": (["--allow-undo"], {"Undoing moves": "allowed"}, {"allows_undo": True}),
    "the rest": (
        ["--allow-hints", "--web", "--bind", LOOPBACK, "--port", "6000"],
        {
            "Hints": "allowed",
            "Guests in a browser": "allowed",
            "Reachable from": "only this machine",
            "Port": "6000",
        },
        {"allows_hints": True, "web": True, "listens_on": (LOOPBACK, 6000)},
    ),
    "watching": (["--watch"], WATCHING, {"web": True, "seats_taken": []}),
}
DEFAULTS = {
    "listens_on": ("0.0.0.0", 5212),
    "seats": ["human", "human"],
    "seats_taken": [0],
    "passing": True,
    "target": None,
    "allows_undo": False,
    "allows_hints": False,
    "web": False,
}


@pytest.fixture
def asked_for(monkeypatch):
    """The addresses that tables wanted. Each got a free port on the loopback address instead."""
    addresses, create_server = [], socket.create_server

    def on_loopback(address, **_options):
        addresses.append(address)
        return create_server((LOOPBACK, 0))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    return addresses


def from_the_command_line(typing, flags, _form):
    typing(["host", *flags], "quit")


def from_the_plain_menu(typing, _flags, form):
    answers = (f"{label}:|{value}" for label, value in form.items())
    typing([], "|".join(["n", *answers, "open the table", "quit"]))


def from_the_screen(_typing, _flags, form):
    async def fill_in():
        async with using() as person:
            await person.press("n")
            for label, value in form.items():
                if value.isdecimal():
                    await person.click((40, person.find(f" {label}  ")[1]))
                    await person.type(value)
                else:
                    await AtTheScreen(person).pick(label, value)
            await person.click("Open the table")
            await person.wait_for("mustamaija join")

    asyncio.run(fill_in())


@pytest.mark.parametrize("choice", CHOICES)
@pytest.mark.parametrize("opened", [from_the_command_line, from_the_plain_menu, from_the_screen])
def test_the_same_choices_open_the_same_table(typing, asked_for, opened, choice):
    flags, form, changes = CHOICES[choice]
    opened(typing, flags, form)
    [hosted] = [file.hosted for file in saved_tables()[0]]
    assert DEFAULTS | changes == {
        "listens_on": asked_for.pop(),
        "seats": [player.kind for player in hosted.players],
        "seats_taken": list(hosted.holders),
        "passing": hosted.rules.passing,
        **{it: getattr(hosted, it) for it in ("target", "allows_undo", "allows_hints", "web")},
    }
