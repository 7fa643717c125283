"""A guest in a process of its own: `python -m tests.net.robot ADDRESS GAMES [MOVES]`.

It plays until the table has finished that many games, and prints a line of JSON for each view
that it sees and each move that it makes. After MOVES moves of its own it only sits there.
"""

import asyncio
import json
import os
import sys
from hashlib import sha256
from random import Random

from mustamaija_tui.net.remote import join_table
from tests.positions import random_move


def digest(value):
    return sha256(repr(value).encode()).hexdigest()[:16]


def note(**fields):
    os.write(sys.stdout.fileno(), json.dumps({"pid": os.getpid(), **fields}).encode() + b"\n")


async def main(address, games, moves):
    guest = await join_table(address)
    note(joined=guest.viewer)
    changed = asyncio.Event()
    guest.listener = lambda _update: changed.set()
    seen = None
    while guest.ticket.kept < games:
        changed.clear()
        if guest.started:
            view, game = guest.view, sum(guest.score.losses) - (guest.view.phase == "over")
            position = {"seat": view.seat, "game": game, "moves": len(view.history)}
            if position != seen:
                seen = position
                note(**position, view=digest(view))
                if view.to_move == view.seat and moves:
                    moves -= 1
                    move = random_move(view, Random())
                    note(**position, move=str(move))
                    guest.send(move)
            ready = guest.lobby.seats[view.seat].state == "ready"
            if view.phase == "over" and not ready and not guest.connection_trouble:
                guest.request("again")
        await changed.wait()
    guest.leave()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]), int((*sys.argv, -1)[3])))
